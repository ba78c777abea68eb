// htmx polls, and the answer is morphed in, so that scroll, focus and a half-typed search all stay.

import { parse } from "../site/html.js";
import { morph } from "../site/morph.js";

const QUIET_MILLISECONDS = 14_000;
const poll = document.getElementById("poll");
const board = document.getElementById("board");
const stale = document.getElementById("stale");
let askedAt = -Infinity;

poll.addEventListener("htmx:beforeRequest", (event) => {
  const isDue = "live" in board.dataset || performance.now() - askedAt > QUIET_MILLISECONDS;
  if (isDue && !document.hidden) askedAt = performance.now();
  else event.preventDefault();
});

poll.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  stale.hidden = xhr.status === 200;
  if (xhr.status === 0 || xhr.status >= 500) return;
  const fresh = parse(xhr.responseText).getElementById("board");
  // With no board in the answer, the reader has been signed out or has lost the class.
  if (fresh) morph(board, fresh);
  else location.reload();
});
