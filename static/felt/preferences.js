// A person's settings, kept in this browser. The players' table and the dealer's seat share them.

import { setSound } from "./sounds.js";

const STORE = "cutcard.table";

const isSwitch = (field) => field.type === "checkbox";

function stored() {
  try {
    return JSON.parse(localStorage.getItem(STORE)) ?? {};
  } catch {
    return {};
  }
}

function store(chosen) {
  try {
    localStorage.setItem(STORE, JSON.stringify({ ...stored(), ...chosen }));
  } catch {
    // Storage is blocked, so the choice lasts as long as the page.
  }
}

// For a setting whose control is in no form.
export const preference = (name) => stored()[name];
export const setPreference = (name, value) => store({ [name]: value });

function restore(field, value) {
  if (isSwitch(field)) field.checked = value ?? field.defaultChecked;
  else if ([...field.options].some((option) => option.value === value)) field.value = value;
}

// The form has `sound`, `keys` and any other switches and selects. Settings that it lacks are kept.
export function keepPreferences(form, table) {
  const fields = [...form.elements].filter((field) => field.name);

  function apply() {
    setSound(form.elements.sound.checked);
    table.classList.toggle("with-keys", form.elements.keys.checked);
  }

  function save() {
    store(Object.fromEntries(fields.map((field) => [field.name, isSwitch(field) ? field.checked : field.value])));
  }

  for (const field of fields) {
    restore(field, stored()[field.name]);
    field.addEventListener("change", apply);
    field.addEventListener("change", save);
  }
  apply();
}
