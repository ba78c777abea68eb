// Keys on the screen, so that a phone's own keyboard never covers the question.

import { isShown } from "../../site/visible.js";

export function setUpKeypad(typed) {
  const field = typed.querySelector("input");
  if (isShown(typed.querySelector("[data-types]"))) field.inputMode = "none";
  typed.addEventListener("click", ({ target }) => {
    const key = target.closest("[data-types], [data-erases]");
    if (!key) return;
    const { selectionStart, selectionEnd } = field;
    const isErasing = "erases" in key.dataset && selectionStart === selectionEnd;
    const start = isErasing ? Math.max(0, selectionStart - 1) : selectionStart;
    field.setRangeText(key.dataset.types ?? "", start, selectionEnd, "end");
  });
}
