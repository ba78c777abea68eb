// The player's own settings, kept in this browser.

import { setSound } from "../felt/sounds.js";

// The server's deadlines allow for the slowest of these: see tables/live/pace.py.
const PACES = { slow: 1.5, normal: 1, fast: 0.5, instant: 0 };
const STORE = "cutcard.table";

const form = document.getElementById("preferences");
const { speed, sound, keys } = form.elements;

export const pace = () => PACES[speed.value];
export const keysAreOn = () => keys.checked;

function apply() {
  setSound(sound.checked);
  document.getElementById("table").classList.toggle("with-keys", keys.checked);
}

try {
  const stored = JSON.parse(localStorage.getItem(STORE)) ?? {};
  if (stored.speed in PACES) speed.value = stored.speed;
  sound.checked = stored.sound ?? false;
  keys.checked = stored.keys ?? true;
} catch {
  // Storage is blocked, so the defaults hold.
}
apply();

form.addEventListener("change", () => {
  apply();
  const chosen = { speed: speed.value, sound: sound.checked, keys: keys.checked };
  localStorage.setItem(STORE, JSON.stringify(chosen));
});
