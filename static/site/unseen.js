// Controls that have only just appeared ignore presses: those were meant for what stood there before.
// This goes by time, because iOS does not count the clicks of a double tap.

const TIME_TO_SEE = 400;
const timers = new WeakMap();
let beganUnseen = false;

export const isUnseen = (element) => Boolean(element?.closest("[data-unseen]"));

export function markUnseen(element) {
  clearTimeout(timers.get(element));
  element.toggleAttribute("data-unseen", true);
  timers.set(element, setTimeout(() => element.removeAttribute("data-unseen"), TIME_TO_SEE));
}

// A finger may go down in that moment and come up after it.
addEventListener("pointerdown", ({ target }) => (beganUnseen = isUnseen(target)), { capture: true });
addEventListener("keydown", () => (beganUnseen = false), { capture: true });
addEventListener(
  "click",
  (event) => {
    const isIgnored = beganUnseen || isUnseen(event.target);
    beganUnseen = false;
    if (!isIgnored) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  { capture: true },
);
