// The server draws the preview, so that it cannot differ from what trainees read.

import { post } from "./posting.js";

const PAUSE = 400;

export function showPreview(form, version) {
  const text = version.querySelector("textarea");
  const section = version.querySelector(".previewing");
  const notice = section.querySelector(".notice");
  let timer;
  let latest = 0;

  async function draw() {
    latest += 1;
    const turn = latest;
    const drawn = text.value ? await post(form, form.dataset.preview, "text", text.value) : { html: "", faults: [] };
    if (turn !== latest) return;
    if (drawn) section.querySelector(".manual-text").innerHTML = drawn.html;
    notice.textContent = drawn ? drawn.faults.join(" ") : form.dataset.noPreview;
    notice.hidden = !notice.textContent;
    section.hidden = !text.value;
  }

  text.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(draw, PAUSE);
  });
  draw();
}
