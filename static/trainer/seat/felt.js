// What lies on the felt, as anyone at the table can see it. Nothing here knows what is due.

export const onFelt = (selector) => [...document.querySelectorAll(`#seat-felt ${selector}`)];
export const targetAt = (place, kind) => onFelt(`[data-target="${kind}"][data-place="${place}"]`)[0];
export const cardsIn = (element) => [...(element?.querySelectorAll(".cards .card") ?? [])];
export const isClearing = () => document.getElementById("seat-felt").hasAttribute("data-clearing");

export const stacksOf = (stake) => [...(stake?.querySelectorAll("chip-stack:not(.felt-payout)") ?? [])];
export const isOpen = (stake) => !stake.matches(".is-settled") && stacksOf(stake).length > 0;

// The piles of the stake at a place. A colour may come more than once.
export function chipsAt(place) {
  const runs = stacksOf(targetAt(place, "stake")).flatMap((stack) => stack.getAttribute("chips").split(" "));
  return runs.map((run) => run.split("*")).map(([chip, count = 1]) => ({ chip, count: Number(count) }));
}

export function chipStack(piles) {
  const stack = document.createElement("chip-stack");
  stack.setAttribute("chips", piles.map(({ chip, count }) => `${chip}*${count}`).join(" "));
  return stack;
}

export const cardBack = () => Object.assign(document.createElement("i"), { className: "card back" });
