// Fetches the felt as it was at a step, and puts it on screen.

import { rearrange } from "../felt/motion.js";
import { playStep, rewindTo } from "../felt/timeline.js";

const SLIDE = 300;

const felt = document.querySelector(".felt");
const ownSpots = document.getElementById("replay").dataset.ownSpots.split(" ");
const fetched = new Map();

async function fetchMarkup(step) {
  try {
    const response = await fetch(`steps/${step}/`, { redirect: "error" });
    if (response.ok) return await response.text();
  } catch {
    // The same as a refusal: the page says so, and the step can be asked for again.
  }
  fetched.delete(step);
  return null;
}

// Null if it could not be fetched.
export function markupOf(step) {
  if (!fetched.has(step)) fetched.set(step, fetchMarkup(step));
  return fetched.get(step);
}

function markOwnSpots() {
  for (const spot of felt.querySelectorAll(".spot")) {
    spot.classList.toggle("mine", ownSpots.includes(spot.dataset.spot));
  }
}

export async function showFrame(markup, isAnimated) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  const play = template.content.firstElementChild;
  const place = Number(play.dataset.place);
  rearrange(felt, isAnimated ? SLIDE : 0, () => {
    document.getElementById("play").replaceWith(play);
    markOwnSpots();
    rewindTo(play, isAnimated ? place : place + 1);
  });
  if (isAnimated) await playStep(felt, place, Number(play.dataset.milliseconds));
}

markOwnSpots();
