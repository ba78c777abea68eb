// The player's own settings, kept in this browser.

import { setSound } from "../felt/sounds.js";

// The server's deadlines allow for the slowest of these: see tables/live/pace.py.
const PACES = { slow: 1.5, normal: 1, fast: 0.5, instant: 0 };
const STORE = "cutcard.table";

const form = document.getElementById("preferences");
// A table that allows no coach has no switch for one.
const { speed, sound, keys, coach } = form.elements;
let stored = {};

export const pace = () => PACES[speed.value];
export const coachIsOn = () => coach?.checked ?? false;
export const keysAreOn = () => keys.checked;

function apply() {
  setSound(sound.checked);
  document.getElementById("table").classList.toggle("with-keys", keys.checked);
}

try {
  stored = JSON.parse(localStorage.getItem(STORE)) ?? {};
  if (stored.speed in PACES) speed.value = stored.speed;
  sound.checked = stored.sound ?? false;
  keys.checked = stored.keys ?? true;
  if (coach) coach.checked = stored.coach ?? false;
} catch {
  // Storage is blocked, so the defaults hold.
}
apply();

document.addEventListener("change", (event) => {
  if (event.target.form !== form) return;
  apply();
  const chosen = { speed: speed.value, sound: sound.checked, keys: keys.checked };
  chosen.coach = coach?.checked ?? stored.coach;
  localStorage.setItem(STORE, JSON.stringify(chosen));
});
