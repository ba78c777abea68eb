// Focus survives the replacing of a control: it goes to the control's successor.

import { isShown } from "../site/visible.js";

export function keepingFocus(change) {
  const focused = document.activeElement;
  change();
  if (focused === document.body || isShown(focused)) return;
  const successor = document.getElementById(focused.id);
  // Not another button: a key that is still held down would press it.
  const next = isShown(successor) ? successor : document.querySelector(".dock");
  next.focus({ preventScroll: true });
}
