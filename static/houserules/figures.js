// htmx fetches the figures. This keeps the page honest about whether they match the form.

const form = document.querySelector("#editor");
const figures = document.querySelector("#figures");
const unreachable = document.querySelector("#unreachable");

let edits = 0;
let editsAsked = 0;

form.addEventListener("input", () => {
  edits += 1;
  figures.setAttribute("aria-busy", "true");
});

figures.addEventListener("htmx:beforeRequest", () => {
  editsAsked = edits;
});

// An answer about an earlier state of the form is dropped: a newer request is on its way.
figures.addEventListener("htmx:beforeSwap", (event) => {
  if (editsAsked !== edits) event.detail.shouldSwap = false;
});

figures.addEventListener("htmx:afterRequest", (event) => {
  if (editsAsked !== edits) return;
  figures.removeAttribute("aria-busy");
  unreachable.hidden = Boolean(event.detail.successful);
});

unreachable.querySelector("button").addEventListener("click", () => {
  figures.dispatchEvent(new Event("retry"));
});
