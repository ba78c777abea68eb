// Shows an exam's time. The server keeps it, and says how much is left with every page and turn.

const TICK = 250;
const NEARLY_OVER = 60_000;
let clock, end, isAsking;

// Reloading with no connection would swap the page for the browser's error.
async function leave() {
  isAsking = true;
  try {
    await fetch(location.pathname, { redirect: "manual" });
    location.replace(location.pathname);
  } catch {
    setTimeout(() => (isAsking = false), 3000);
  }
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

document.addEventListener("htmx:afterSwap", tick);
setInterval(tick, TICK);
tick();
