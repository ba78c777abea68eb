// Shows a sprint's time. The server keeps it, and says how much is left with every turn.

const TICK = 100;
let timer;

export function runCountdown(countdown, onEnd) {
  clearInterval(timer);
  if (!countdown) return;
  // By the wall clock, which unlike performance.now() runs on while a phone sleeps.
  const end = Date.now() + Number(countdown.dataset.left);
  timer = setInterval(() => {
    const left = Math.max(0, end - Date.now());
    countdown.querySelector("b").textContent = Math.ceil(left / 1000);
    countdown.querySelector("progress").value = left;
    if (left) return;
    clearInterval(timer);
    onEnd();
  }, TICK);
}
