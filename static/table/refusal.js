// Shows why a move was turned down. An empty message clears it; null means that no answer came.

export function showRefusal(message) {
  const refusal = document.getElementById("refusal");
  refusal.textContent = message ?? refusal.dataset.failed;
  refusal.hidden = message === "";
}
