// A private table's invitation.

import { openDialog } from "../site/dialogs.js";

const link = document.getElementById("invitation");
const copied = document.getElementById("copied");

document.getElementById("copy-invitation").addEventListener("click", async () => {
  link.select();
  // The clipboard API is missing on a plain-HTTP network.
  const isCopied = await navigator.clipboard?.writeText(link.value).then(() => true, () => false);
  if (isCopied || document.execCommand("copy")) copied.textContent = copied.dataset.text;
});

document.getElementById("ask-before-closing")?.addEventListener("click", () => {
  link.closest("dialog").close();
  openDialog("closing");
});

if (location.hash === "#invite") {
  history.replaceState(null, "", location.pathname);
  openDialog("invite");
}
