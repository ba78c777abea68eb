// A control with aria-keyshortcuts answers to that key.

import { dialogIsOpen } from "../site/dialogs.js";
import { controlsWithKey, isForBrowser } from "../site/keys.js";
import { isShown } from "../site/visible.js";
import { isUnseen } from "../site/unseen.js";
import { keysAreOn } from "./preferences.js";

// With a Japanese input method on, the key's name says nothing but its position does.
function nameOf(event) {
  if (/^[a-z0-9]$/i.test(event.key)) return event.key.toUpperCase();
  return event.code.match(/^(?:Key|Digit)(.)$/)?.[1];
}

export function listenForKeys(table) {
  document.addEventListener("keydown", (event) => {
    if (!keysAreOn() || event.repeat || isForBrowser(event)) return;
    if (dialogIsOpen() || event.target.matches("input:not([type=checkbox]), select")) return;
    const control = controlsWithKey(table, nameOf(event)).find(isShown);
    if (!control) return;
    event.preventDefault();
    if (isUnseen(control)) return;
    if (control.matches("input")) control.focus();
    else control.click();
  });
}
