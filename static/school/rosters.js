const print = document.querySelector("#print");
if (print) {
  print.hidden = false;
  print.addEventListener("click", () => window.print());
}

// The server refuses it too, but only with a bare page.
const input = document.querySelector("#roster-file");
input?.addEventListener("change", () => {
  const tooLarge = input.files[0]?.size > Number(input.dataset.maxBytes);
  input.setCustomValidity(tooLarge ? input.dataset.tooLarge : "");
  if (tooLarge) input.reportValidity();
});
