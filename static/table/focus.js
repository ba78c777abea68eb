// Focus survives the replacing of a control: it goes to the control's successor.

export function keepingFocus(change) {
  const focused = document.activeElement;
  change();
  if (focused === document.body || (focused.isConnected && focused.checkVisibility())) return;
  const successor = document.getElementById(focused.id);
  // Not another button: a key that is still held down would press it.
  const next = successor?.checkVisibility() ? successor : document.querySelector(".dock");
  next.focus({ preventScroll: true });
}
