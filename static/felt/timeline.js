// Plays a round's steps on the felt. The server marks each thing with the step at which it
// appears (data-at) and goes (data-until), so nothing here knows a rule of the game.

import { appear, arrive, depart, rearrange, turnOver } from "./motion.js";
import { sound } from "./sounds.js";

const MOVING_SHARE = 0.8; // of a step; the rest is a pause

export function pause(milliseconds) {
  return milliseconds ? new Promise((resolve) => setTimeout(resolve, milliseconds)) : undefined;
}

// The server draws one felt for every viewer, so each page marks its viewer's spots and places behind.
// They follow the hands of both.
export function markOwnSpots(felt, numbers) {
  for (const spot of felt.querySelectorAll(".spot, .behind")) {
    spot.classList.toggle("mine", numbers.includes(spot.dataset.spot));
  }
  for (const spot of felt.querySelectorAll(".spot")) {
    spot.classList.toggle("followed", spot.matches(".mine, :has(.mine)"));
  }
}

// Shows the felt as it was just before a step.
export function rewindTo(play, step) {
  for (const thing of play.querySelectorAll("[data-at], [data-until]")) {
    const { at = -1, until = Infinity } = thing.dataset;
    if (Number(until) < step) thing.remove();
    else thing.hidden = Number(at) >= step;
  }
}

export async function playStep(felt, step, duration) {
  const coming = [...felt.querySelectorAll(`[data-at="${step}"]`)];
  const going = [...felt.querySelectorAll(`[data-until="${step}"]`)];
  const moving = duration * MOVING_SHARE;
  const card = coming.find((thing) => thing.matches(".card"));
  const stacks = [...coming, ...going].filter((thing) => thing.matches("chip-stack"));

  if (card) showCard(felt, card, going.find((thing) => thing.matches(".card")), moving);
  for (const stack of stacks) slideChips(felt, stack, moving);
  if (duration && (card || stacks.length)) sound(card ? "card" : "chips");

  // A total or a result waits until its card has landed.
  const landing = card || stacks.length ? moving : 0;
  await pause(landing);
  for (const thing of going) thing.remove();
  for (const label of coming.filter((thing) => thing.hidden)) {
    label.hidden = false;
    appear(label, Math.min(duration, 150));
  }
  await pause(duration - landing);
}

function showCard(felt, card, faceDown, duration) {
  rearrange(felt, duration, () => {
    faceDown?.remove();
    card.hidden = false;
  });
  if (faceDown) turnOver(card, duration);
  else arrive(card, felt.querySelector(".shoe .card"), duration);
}

function slideChips(felt, stack, duration) {
  const tray = felt.querySelector(".chip-tray");
  if (stack.hidden) {
    stack.hidden = false;
    arrive(stack, tray, duration);
  } else {
    const player = stack.closest(".behind") ?? stack.closest(".spot").querySelector(".plate") ?? stack;
    depart(stack, stack.matches(".taken") ? tray : player, duration);
  }
}
