// The help sheet with its settings, the pause, and any other dialog of the page.

import { setSound } from "../../felt/sounds.js";

// Shared with the players' table.
const STORE = "cutcard.table";

const seat = document.getElementById("seat");
const { sound, keys } = document.querySelector("#seat-help form").elements;

export const keysAreOn = () => keys.checked;
export const dialogIsOpen = () => Boolean(document.querySelector("dialog[open]"));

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

// Returns a function that opens a dialog by its id.
export function setUpDialogs(stopwatch, queue) {
  const canPause = "canPause" in seat.dataset;
  const watch = () => stopwatch.run(!(canPause && dialogIsOpen()));

  function open(id) {
    if (!dialogIsOpen()) document.getElementById(id).showModal();
    watch();
  }

  function pauseIfHidden() {
    if (document.hidden && canPause) open("seat-pause");
  }

  remember();
  pauseIfHidden();
  document.addEventListener("visibilitychange", pauseIfHidden);
  seat.addEventListener("close", watch, { capture: true });
  sound.form.addEventListener("change", () => remember({ sound: sound.checked, keys: keys.checked }));
  seat.addEventListener("click", ({ target }) => {
    const opener = target.closest("[data-opens]");
    if (opener) open(opener.dataset.opens);
  });
  seat.addEventListener("submit", async (event) => {
    if (!event.target.matches("[data-after-moves]") || event.submitter?.formMethod === "dialog") return;
    event.preventDefault();
    await queue.send();
    event.target.submit();
  });
  return open;
}
