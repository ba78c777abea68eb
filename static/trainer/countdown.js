// Shows a sprint's time. The server keeps it, and says how much is left with every turn.

const TICK = 100;
let timer;

export function runCountdown(countdown) {
  clearInterval(timer);
  if (!countdown) return;
  const end = performance.now() + Number(countdown.dataset.left);
  timer = setInterval(() => {
    const left = Math.max(0, end - performance.now());
    countdown.querySelector("b").textContent = Math.ceil(left / 1000);
    countdown.querySelector("progress").value = left;
    if (left) return;
    clearInterval(timer);
    htmx.ajax("GET", location.pathname, { target: "#turn", swap: "outerHTML settle:0ms" });
  }, TICK);
}
