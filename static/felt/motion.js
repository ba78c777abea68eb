// How cards and chips move on the felt. With reduced motion they only come and go.

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const EASE = "cubic-bezier(0.2, 0.7, 0.3, 1)";

function centre(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

// An offset on screen, turned into the frame of an element that may lie sideways.
function offset(element, place) {
  const here = centre(element);
  const angle = parseFloat(getComputedStyle(element).rotate) || 0;
  return `rotate(${-angle}deg) translate(${place.x - here.x}px, ${place.y - here.y}px) rotate(${angle}deg)`;
}

function move(element, keyframes, duration, easing = EASE) {
  if (reducedMotion.matches || !duration) return;
  element.animate(keyframes, { duration, easing, fill: "forwards" });
}

export function arrive(element, source, duration) {
  const turn = element.matches(".card") ? " rotate(32deg)" : "";
  const transform = offset(element, centre(source)) + turn;
  move(element, { transform: [transform, "none"], opacity: [0, 1, 1, 1, 1] }, duration);
}

export function depart(element, destination, duration) {
  const transform = offset(element, centre(destination));
  move(element, { transform: ["none", transform], opacity: [1, 1, 1, 0] }, duration, "ease-in-out");
}

export function turnOver(card, duration) {
  move(card, { transform: ["scaleX(0) translateY(-8%)", "none"] }, duration);
}

export function appear(element, duration) {
  move(element, { opacity: [0, 1], transform: ["scale(0.7)", "none"] }, duration);
}

function cardsByKey(felt) {
  const cards = new Map();
  for (const card of felt.querySelectorAll(".play .card:not([hidden])")) {
    let key = `${card.closest(".spot")?.dataset.spot} ${card.className}`;
    while (cards.has(key)) key += "+";
    cards.set(key, card);
  }
  return cards;
}

// Makes a change, and slides the cards that it displaced, as a split or a new card does.
export function rearrange(felt, duration, change) {
  if (!duration) return change();
  const before = new Map([...cardsByKey(felt)].map(([key, card]) => [key, centre(card)]));
  change();
  for (const [key, card] of cardsByKey(felt)) {
    const [was, is] = [before.get(key), centre(card)];
    if (was && Math.hypot(was.x - is.x, was.y - is.y) > 1) {
      move(card, { transform: [offset(card, was), "none"] }, duration);
    }
  }
}

export function sweepCards(felt, duration) {
  const tray = felt.querySelector(".discards");
  for (const label of felt.querySelectorAll(".hand > :not(.cards), .side-results")) label.remove();
  for (const card of felt.querySelectorAll(".play .card")) depart(card, tray, duration);
}
