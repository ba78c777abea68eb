// The table's page: frames come in by socket or as the answer to a move, and go on screen in turn.

import { watchConnection } from "./connection.js";
import { isBusy, receive } from "./frames.js";
import { listenForKeys } from "./keys.js";
import { showRefusal } from "./refusal.js";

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

table.addEventListener("htmx:beforeSwap", (event) => {
  const { xhr } = event.detail;
  event.detail.shouldSwap = event.detail.isError = false;
  if (!receive(xhr.responseText)) showRefusal(null);
});

table.addEventListener("htmx:sendError", () => showRefusal(null));
table.addEventListener("htmx:timeout", () => showRefusal(null));

watchConnection(table, receive);
listenForKeys(table);
