import { ask } from "../site/sending.js";

// The server refuses it too, but only with a bare page.
function checkSize(input) {
  const tooLarge = input.files[0]?.size > Number(input.dataset.maxBytes);
  input.setCustomValidity(tooLarge ? input.dataset.tooLarge : "");
  if (tooLarge) input.reportValidity();
}

// On the document, because the preview is replaced after each choice.
document.addEventListener("change", ({ target }) => {
  if (target.id === "roster-file") checkSize(target);
  // Until the new preview comes, the button would import the old one's people.
  if (target.closest("#roster-columns")) document.querySelector("#roster-import")?.toggleAttribute("disabled", true);
});

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ target }) => {
    target.querySelector("#roster-not-updated")?.removeAttribute("hidden");
  });
}

// The switch would come back by GET, and only the preview's own form holds the file.
document.querySelector(".language-switch").addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!document.getElementById("roster-columns")) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form));
  body.set(submitter.name, submitter.value);
  const reply = await ask(form.action, { method: "POST", body, redirect: "manual" });
  if (reply) document.getElementById("roster-columns").submit();
  else document.getElementById("roster-not-updated").hidden = false;
});
