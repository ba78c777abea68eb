// The help sheet with its settings, the pause, and any other dialog of the page.

import { setSound } from "../../felt/sounds.js";
import { dialogIsOpen, openDialog } from "../../site/dialogs.js";
import { sendUntilAnswered } from "../../site/forms.js";

// Shared with the players' table.
const STORE = "cutcard.table";

const seat = document.getElementById("seat");
const { sound, keys } = document.querySelector("#seat-help form").elements;

export const keysAreOn = () => keys.checked;

function remember(changes) {
  try {
    const settings = { ...JSON.parse(localStorage.getItem(STORE)), ...changes };
    if (changes) localStorage.setItem(STORE, JSON.stringify(settings));
    sound.checked = settings.sound ?? false;
    keys.checked = settings.keys ?? true;
  } catch {
    // Storage is blocked, so the choice lasts as long as the page.
  }
  setSound(sound.checked);
  seat.classList.toggle("with-keys", keys.checked);
}

// A form that ends the dealing waits for the moves, and says why if that takes long.
async function submitAfterMoves(form, queue) {
  const troubles = document.getElementById("seat-troubles");
  const home = document.getElementById("seat-stage");
  const dialog = form.closest("dialog");
  if (form.contains(troubles)) return;
  form.append(troubles);
  dialog.addEventListener("close", () => home.append(troubles), { once: true });
  await queue.send();
  if (form.contains(troubles)) sendUntilAnswered(form);
}

export function setUpDialogs(stopwatch, queue) {
  const canPause = "canPause" in seat.dataset;
  const watcher = new MutationObserver(() => stopwatch.run(!(canPause && dialogIsOpen())));
  for (const dialog of seat.querySelectorAll("dialog")) watcher.observe(dialog, { attributeFilter: ["open"] });

  function pauseIfHidden() {
    if (document.hidden && canPause) openDialog("seat-pause");
  }

  remember();
  pauseIfHidden();
  document.addEventListener("visibilitychange", pauseIfHidden);
  sound.form.addEventListener("change", () => remember({ sound: sound.checked, keys: keys.checked }));
  seat.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-after-moves]") || event.submitter?.formMethod === "dialog") return;
    event.preventDefault();
    submitAfterMoves(event.target, queue);
  });
}
