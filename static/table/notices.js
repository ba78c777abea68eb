// A notice goes when it is tapped, or with Escape. The coach's review goes with the next bet too.

import { markUnseen } from "../site/unseen.js";

const NOTICES = "#notices p, #coach > *, #refusal";
const table = document.getElementById("table");
const refusal = document.getElementById("refusal");

export function showRefusal(message) {
  refusal.textContent = message;
  refusal.hidden = !message;
}

function dismiss(notices) {
  for (const notice of notices) notice.hidden = true;
}

function closeResults() {
  table.querySelector("details.results")?.removeAttribute("open");
}

table.addEventListener("click", ({ target }) => {
  if (!target.closest(".results summary")) closeResults();
  if (target.closest("#bets")) dismiss(table.querySelectorAll("#coach > *"));
  const tapped = target.closest(NOTICES);
  if (!tapped || target.closest("summary")) return;
  if (!target.closest("a, button")) dismiss([tapped]);
  // The felt takes the notice's place, and a second tap could sit down there.
  markUnseen(table.querySelector(".felt-room"));
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  dismiss(table.querySelectorAll(NOTICES));
  closeResults();
});

// Here the site's messages lie over the page, until the player carries on.
function removeMessages({ target }) {
  if (target.closest(".messages")) markUnseen(table.querySelector(".table-bar"));
  document.querySelector(".messages")?.remove();
}
for (const type of ["click", "keydown"]) document.addEventListener(type, removeMessages, { once: true });
