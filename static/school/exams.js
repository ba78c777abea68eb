// Shows an exam's time. The server keeps it, and says how much is left with every page and turn.

import { askUntilAnswered } from "../site/sending.js";

const TICK = 250;
const NEARLY_OVER = 60_000;
let clock, end, isAsking;

// Reloading with no connection would swap the page for the browser's error.
async function leave() {
  isAsking = true;
  await askUntilAnswered(location.pathname, { redirect: "manual" }, () => {});
  location.replace(location.pathname);
}

function tick() {
  const shown = document.querySelector("[data-exam-left]");
  if (!shown) return;
  // By the wall clock, which unlike performance.now() runs on while a phone sleeps.
  if (shown !== clock) [clock, end] = [shown, Date.now() + Number(shown.dataset.examLeft)];
  const left = Math.max(0, end - Date.now());
  const seconds = Math.ceil(left / 1000);
  clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  clock.classList.toggle("nearly-over", left <= NEARLY_OVER);
  if (!left && !isAsking) leave();
}

document.addEventListener("turn-shown", tick);
setInterval(tick, TICK);
tick();
