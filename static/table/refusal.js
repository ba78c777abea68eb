// Says why a move was turned down, or that it got no answer.

const refusal = document.getElementById("refusal");

export function showRefusal(message) {
  refusal.textContent = message;
  refusal.hidden = !message;
}

export function showNoAnswer() {
  showRefusal(refusal.dataset.failed);
}

export function forgetNoAnswer() {
  if (refusal.textContent === refusal.dataset.failed) showRefusal("");
}
