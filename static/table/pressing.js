// A control that is replaced between a press and its release gets no click. So frames wait for it.

const LONGEST_PRESS = 1000;
const TIME_TO_CLICK = 50;
let press;
let release = () => {};

export const pressEnded = () => press;

addEventListener("pointerdown", ({ target }) => {
  if (!target.closest("#table :is(button, a, summary)")) return;
  press = new Promise((resolve) => (release = resolve));
  setTimeout(release, LONGEST_PRESS);
});
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, () => setTimeout(release, TIME_TO_CLICK));
}
