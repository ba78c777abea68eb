// The table's page: frames come in by socket or as the answer to a move, and go on screen in turn.

import { watchConnection } from "./connection.js";
import { isBusy, receive } from "./frames.js";
import { listenForKeys } from "./keys.js";
import { showNoAnswer, showRefusal } from "./refusal.js";

const table = document.getElementById("table");

table.addEventListener("htmx:wsBeforeMessage", (event) => {
  event.preventDefault();
  if (event.detail.message) receive(event.detail.message);
});

table.addEventListener("htmx:beforeRequest", (event) => {
  // Controls that are about to be replaced would only send a stale move.
  if (isBusy() && event.target.closest(".dock")) event.preventDefault();
  else showRefusal("");
});

// The second half of a double click would land on the next hand's button.
table.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest(".moves, #place")) event.preventDefault();
});

// A notice goes when it is tapped, or with Escape. The coach's review goes with the next bet too.
const NOTICES = "#notices p, #coach > *, #refusal";
function dismiss(notices) {
  for (const notice of notices) if (notice) notice.hidden = true;
}
function closeResults() {
  table.querySelector("details.results")?.removeAttribute("open");
}
table.addEventListener("click", ({ target }) => {
  if (!target.closest(".results summary")) closeResults();
  if (target.closest("summary")) return;
  dismiss(target.closest("#bets") ? table.querySelectorAll("#coach > *") : [target.closest(NOTICES)]);
});
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  dismiss(table.querySelectorAll(NOTICES));
  closeResults();
});

const stage = table.querySelector(".stage");
if (!scrollY && stage.getBoundingClientRect().bottom > innerHeight + 1) stage.scrollIntoView();

// Here the site's messages lie over the page, until the player carries on.
for (const type of ["click", "keydown"]) {
  document.addEventListener(type, () => document.querySelector(".messages")?.remove(), { once: true });
}

table.addEventListener("htmx:beforeSwap", (event) => {
  const { xhr } = event.detail;
  event.detail.shouldSwap = event.detail.isError = false;
  if (!receive(xhr.responseText)) showNoAnswer();
});

table.addEventListener("htmx:sendError", showNoAnswer);
table.addEventListener("htmx:timeout", showNoAnswer);

watchConnection(table, receive);
listenForKeys(table);
