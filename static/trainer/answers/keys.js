// The keys that choose among things, by their place in a list.

export const PLACE_KEYS = [..."1234567890QW"];

export function showKey(control, key) {
  if (!key) return;
  control.setAttribute("aria-keyshortcuts", key);
  const hint = Object.assign(document.createElement("kbd"), { textContent: key, ariaHidden: true });
  control.prepend(hint);
}

// Backspace and Escape press a form's undo and clear buttons.
export function editByKey(form, key) {
  const button = form.querySelector({ Backspace: "[data-undoes]", Escape: "[data-clears]" }[key] ?? ":not(*)");
  button?.click();
  return Boolean(button);
}
