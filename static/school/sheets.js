import { ask } from "../site/sending.js";

// The server refuses it too, but only with a bare page.
function checkSize(input) {
  const tooLarge = input.files[0]?.size > Number(input.dataset.maxBytes);
  input.setCustomValidity(tooLarge ? input.dataset.tooLarge : "");
  if (tooLarge) input.reportValidity();
}

// On the document, because the preview is replaced after each choice.
document.addEventListener("change", ({ target }) => {
  if (target.dataset.maxBytes) checkSize(target);
  // Until the new preview comes, the button would import the old one's list.
  if (target.closest("#sheet-columns")) document.querySelector("[data-imports]")?.toggleAttribute("disabled", true);
});

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ target }) => {
    target.querySelector("#sheet-not-updated")?.removeAttribute("hidden");
  });
}

// The switch would come back by GET, and only the preview's own form holds the file.
document.querySelector(".language-switch").addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!document.getElementById("sheet-columns")) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form));
  body.set(submitter.name, submitter.value);
  const reply = await ask(form.action, { method: "POST", body, redirect: "manual" });
  if (reply) document.getElementById("sheet-columns").submit();
  else document.getElementById("sheet-not-updated").hidden = false;
});
