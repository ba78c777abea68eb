// A button with data-opens shows the <dialog> with that id. A tap outside a dialog closes it.

import { methodOf } from "./forms.js";
import { markUnseen } from "./unseen.js";

export const dialogIsOpen = () => Boolean(document.querySelector("dialog[open]"));

export function openDialog(id) {
  if (dialogIsOpen()) return;
  const dialog = document.getElementById(id);
  dialog.showModal();
  markUnseen(dialog);
}

// The second half of the double tap that dismissed a dialog would press what lay beneath it.
const uncoverPage = () => markUnseen(document.body);

// A click on the backdrop and one on the dialog's padding have the same target.
function isOutside(dialog, { clientX, clientY }) {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  return clientX < left || clientX > right || clientY < top || clientY > bottom;
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const opener = target.closest("[data-opens]");
  if (opener) openDialog(opener.dataset.opens);
  else if (target.matches("dialog.dialog") && isOutside(target, event)) {
    target.close();
    uncoverPage();
  }
});

document.addEventListener("submit", ({ target, submitter }) => {
  if (methodOf(target, submitter) === "dialog") uncoverPage();
});
