// The help sheet with its settings, the pause, and any other dialog of the page.

import { keepPreferences } from "../../felt/preferences.js";
import { dialogIsOpen, openDialog } from "../../site/dialogs.js";
import { sendUntilAnswered } from "../../site/forms.js";

const seat = document.getElementById("seat");
const preferences = document.querySelector("#seat-help form");

export const keysAreOn = () => preferences.elements.keys.checked;

// A form that ends the dealing waits for the moves, and says why if that takes long.
async function submitAfterMoves(form, outbox) {
  const troubles = document.getElementById("seat-troubles");
  const home = document.getElementById("seat-stage");
  const dialog = form.closest("dialog");
  if (form.contains(troubles)) return;
  form.append(troubles);
  dialog.addEventListener("close", () => home.append(troubles), { once: true });
  await outbox.send();
  if (form.contains(troubles)) sendUntilAnswered(form);
}

export function setUpDialogs(stopwatch, outbox) {
  const canPause = "canPause" in seat.dataset;
  const watcher = new MutationObserver(() => stopwatch.run(!(canPause && dialogIsOpen())));
  for (const dialog of seat.querySelectorAll("dialog")) watcher.observe(dialog, { attributeFilter: ["open"] });

  function pauseIfHidden() {
    if (document.hidden && canPause) openDialog("seat-pause");
  }

  keepPreferences(preferences, seat);
  pauseIfHidden();
  document.addEventListener("visibilitychange", pauseIfHidden);
  seat.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-after-moves]") || event.submitter?.formMethod === "dialog") return;
    event.preventDefault();
    submitAfterMoves(event.target, outbox);
  });
}
