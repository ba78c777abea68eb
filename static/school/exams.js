// Shows an exam's time. The server keeps it, and an outage or an instructor may add to it.

import { closeOtherTabs } from "../site/closed_book.js";
import { ask, isWorthRetrying } from "../site/sending.js";

const TICK = 250;
const NEARLY_OVER = 60_000;
const ASK_EVERY = 5000;
const ASK_EVERY_AT_THE_END = 1000;
let clock, end, askedAt, isAsking;

async function follow() {
  isAsking = true;
  const shown = clock;
  const reply = await ask(shown.dataset.clockUrl, { redirect: "manual" });
  [isAsking, askedAt] = [false, Date.now()];
  // At 0:00 with no word, a trainee would leave, and the time given back would run out without them.
  document.getElementById("no-clock").hidden = !(isWorthRetrying(reply) && Date.now() >= end);
  // Only after a reply: with no connection, leaving would swap the page for the browser's error.
  if (!reply) return;
  const isSignedOut = reply.response.type === "opaqueredirect";
  const said = reply.response.headers.get("Content-Type") === "application/json" && JSON.parse(reply.text);
  if (said && shown === clock) end = Date.now() + said.left;
  const hasMoreTime = said.left && document.getElementById("time-up");
  if (!(said.isOver || hasMoreTime || isSignedOut)) return;
  isAsking = true;
  location.replace(shown.dataset.sittingUrl);
}

function tick() {
  const shown = document.querySelector("[data-exam-left]");
  if (!shown) return;
  // By the wall clock, which unlike performance.now() runs on while a phone sleeps.
  if (shown !== clock) [clock, end, askedAt] = [shown, Date.now() + Number(shown.dataset.examLeft), Date.now()];
  const left = Math.max(0, end - Date.now());
  const seconds = Math.ceil(left / 1000);
  clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  clock.classList.toggle("nearly-over", left <= NEARLY_OVER);
  if (!isAsking && Date.now() - askedAt >= (left ? ASK_EVERY : ASK_EVERY_AT_THE_END)) follow();
}

document.addEventListener("turn-shown", tick);
setInterval(tick, TICK);
tick();
closeOtherTabs(clock.dataset.closedUrl);
