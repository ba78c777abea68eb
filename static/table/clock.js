// Counts down to the server's deadline. The server alone acts on it.

const HURRY_SECONDS = 5;
const clock = document.getElementById("clock");
let timer;

export function showClock({ left, seconds }, receivedAt) {
  clearInterval(timer);
  clock.hidden = left === undefined;
  if (clock.hidden) return draw("", 0);
  const tick = () => {
    // The deadline also allows for dealing at the slowest speed, which is not shown as time.
    const remaining = Math.min((receivedAt + Number(left) - performance.now()) / 1000, seconds);
    draw(String(Math.max(0, Math.ceil(remaining))), Math.max(0, remaining / seconds));
    clock.classList.toggle("hurry", remaining <= HURRY_SECONDS);
  };
  timer = setInterval(tick, 200);
  tick();
}

function draw(text, share) {
  clock.querySelector("b").textContent = text;
  const { style } = document.getElementById("table");
  style.setProperty("--time-left", share);
  style.setProperty("--seconds-left", Number(text));
}
