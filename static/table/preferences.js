// The player's own settings.

import { keepPreferences } from "../felt/preferences.js";

// The server's deadlines allow for the slowest of these: see tables/live/pace.py.
const PACES = { slow: 1.5, normal: 1, fast: 0.5, instant: 0 };

const form = document.getElementById("preferences");
// A table that allows no coach has no switch for one.
const { speed, keys, coach } = form.elements;

export const pace = () => PACES[speed.value];
export const coachIsOn = () => coach?.checked ?? false;
export const keysAreOn = () => keys.checked;

keepPreferences(form, document.getElementById("table"));
