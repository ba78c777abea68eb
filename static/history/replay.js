// The replay of a round: each step's felt is fetched, and played if it follows the one on screen.

import { rearrange } from "../felt/motion.js";
import { numberedPlace, Stepper } from "../felt/stepper.js";
import { markOwnSpots, pause, playStep, rewindTo } from "../felt/timeline.js";
import { parse } from "../site/html.js";
import { controlsWithKey, isPlain } from "../site/keys.js";
import { askForText } from "../site/sending.js";

const SLIDE = 300;
const READING_TIME = 550;

const part = (id) => document.getElementById(id);
const felt = document.querySelector(".felt");
const ownSpots = part("replay").dataset.ownSpots.split(" ");
const list = part("steps");
const links = [...list.querySelectorAll("a")];
const last = links.length;
const fetched = new Map();
let shown = links.findIndex((link) => link.ariaCurrent) + 1;
let playing;

// Null if it could not be fetched, and then it can be asked for again.
async function markupOf(step) {
  if (!fetched.has(step)) fetched.set(step, askForText(`steps/${step}/`));
  const markup = await fetched.get(step);
  if (markup === null) fetched.delete(step);
  return markup;
}

function markStep() {
  const link = links[shown - 1];
  for (const each of links) each.ariaCurrent = each === link ? "step" : null;
  // Not scrollIntoView, which on a phone would scroll the felt off the screen.
  const isInView = link.offsetTop >= list.scrollTop && link.offsetTop + link.offsetHeight <= list.scrollTop + list.clientHeight;
  if (!isInView) list.scrollTop = link.offsetTop - list.clientHeight / 2;
  part("sentence").replaceChildren(link.firstElementChild.cloneNode(true));
  document.querySelector(".position b").textContent = shown;
  // Not `disabled`, which would drop the focus.
  for (const id of ["first", "previous"]) part(id).ariaDisabled = shown === 1;
  for (const id of ["next", "last"]) part(id).ariaDisabled = shown === last;
}

async function showFelt(play, isAnimated) {
  const place = Number(play.dataset.place);
  rearrange(felt, isAnimated ? SLIDE : 0, () => {
    part("play").replaceWith(play);
    markOwnSpots(felt, ownSpots);
    rewindTo(play, isAnimated ? place : place + 1);
  });
  if (isAnimated) await playStep(felt, place, Number(play.dataset.milliseconds));
}

const stepper = new Stepper({
  placeOf: (control) => numberedPlace(control, shown, 1, last),
  async show(step) {
    const markup = await markupOf(step);
    part("failure").hidden = markup !== null;
    if (markup === null) return false;
    // Not waited for: a press may cut the motion short.
    playing = showFelt(parse(markup).firstElementChild, step === shown + 1);
    shown = step;
    markStep();
    if (step < last) markupOf(step + 1);
    return true;
  },
  async rest() {
    await playing;
    await pause(READING_TIME);
    return true;
  },
  showPlaying: (isPlaying) => part("toggle").classList.toggle("running", isPlaying),
});

part("controls").addEventListener("submit", (event) => {
  event.preventDefault();
  stepper.press(event.submitter.id);
});

part("toggle").addEventListener("click", () => stepper.toggle("next"));

list.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || !isPlain(event)) return;
  event.preventDefault();
  stepper.press(links.indexOf(link) + 1);
  felt.scrollIntoView({ block: "nearest" });
});

stepper.listenForKeys((event) => isPlain(event) && controlsWithKey(part("controls"), event.key)[0]);
markOwnSpots(felt, ownSpots);
markStep();
