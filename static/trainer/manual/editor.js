// The lesson's form. Whatever becomes of a save, what was typed is kept until it has succeeded.

import { ask, isWorthRetrying } from "../../site/sending.js";
import { unsavedWork } from "../teaching/unsaved.js";
import { takePictures } from "./pictures.js";
import { jsonOf } from "./posting.js";
import { showPreview } from "./preview.js";

const form = document.getElementById("lesson");
const noReply = document.getElementById("no-reply");
const restored = document.getElementById("restored");
const unsaved = unsavedWork(form.dataset.author);
const typedIn = [...form.querySelectorAll("[name$='-title'], [name$='-text']")];
// With `seen`, so that work which comes back still notices what others have saved meanwhile.
const boxes = [...typedIn, form.elements.seen];
const wasRefused = form.hasAttribute("data-refused");
const uploads = new Set();

function keep() {
  if (!wasRefused && typedIn.every((box) => box.value === box.defaultValue)) unsaved.forget();
  else unsaved.keep(Object.fromEntries(boxes.map((box) => [box.name, box.value])));
}

function restore() {
  const work = unsaved.read();
  if (!work || typedIn.every((box) => box.value === work[box.name])) return;
  for (const box of boxes) box.value = work[box.name] ?? box.value;
  restored.hidden = false;
}

async function save(event) {
  event.preventDefault();
  if (form.hasAttribute("data-sending")) return;
  form.toggleAttribute("data-sending", true);
  noReply.hidden = true;
  await Promise.all(uploads);
  const body = new FormData(form);
  body.set("by_script", "");
  const reply = await ask(location.pathname, { method: "POST", body }, 1);
  const savedTo = jsonOf(reply)?.savedTo;
  if (savedTo) {
    unsaved.forget();
    location.assign(savedTo);
  } else if (isWorthRetrying(reply)) {
    noReply.hidden = false;
    form.removeAttribute("data-sending");
  } else {
    // Refused, or signed out: the server's own page says which.
    form.submit();
  }
}

if (wasRefused) keep();
else restore();
form.addEventListener("input", keep);
form.addEventListener("submit", save);
document.getElementById("discard").addEventListener("click", () => {
  unsaved.forget();
  location.replace(location.pathname);
});
for (const version of form.querySelectorAll(".lesson-version")) {
  showPreview(form, version);
  takePictures(form, version, uploads);
}
