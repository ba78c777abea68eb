// Counts down the last of the dealer's time. The server alone acts on it.

const SHOWN_FROM = 20;

const strip = document.getElementById("class-strip");
let deadline;

export const shownVersion = () => Number(strip.dataset.version);

function tick() {
  const clock = document.getElementById("class-clock");
  const seconds = Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
  clock.textContent = seconds <= SHOWN_FROM ? clock.dataset.text.replace("#", seconds) : "";
}

// After each frame.
export function setClock() {
  deadline = performance.now() + Number(strip.dataset.left ?? Infinity);
  tick();
}

setClock();
setInterval(tick, 250);
