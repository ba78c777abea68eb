// Puts frames on screen in order: first the felt, step by step, and only then what follows from it.

import { rearrange, sweepCards } from "../felt/motion.js";
import { sound } from "../felt/sounds.js";
import { markOwnSpots, pause, playStep, rewindTo } from "../felt/timeline.js";
import { parse } from "../site/html.js";
import { markUnseen } from "../site/unseen.js";
import { aimAt, followPanel } from "./betting.js";
import { showClock } from "./clock.js";
import { consultCoach } from "./coach.js";
import { refit } from "./fittings.js";
import { keepingFocus } from "./focus.js";
import { showRefusal } from "./notices.js";
import { pace } from "./preferences.js";
import { pressEnded } from "./pressing.js";
import { situationIn } from "./situation.js";
import { tell, tellMissed } from "./story.js";

const SWEEP = 350;
const TIME_TO_READ_RESULT = 4000;

const part = (id) => document.getElementById(id);
const felt = document.querySelector(".felt");
const dock = document.querySelector(".dock");
const waiting = [];
const sources = new Map();
const listeners = [];
let situation = situationIn(document);
let newest = Number(part("state").dataset.version);
let shown = { round: part("play").dataset.round, steps: Number(part("play").dataset.since) };
let isShowing = false;
let isLeaving = false;

// These go by the frames that have come, which may be ahead of the screen.
export const newestSituation = () => situation;
export const isBehind = () => situation.controls !== situationIn(document).controls;
export const onFrame = (listener) => listeners.push(listener);

// False if the text is not a frame.
export function receive(html, { mayHaveBeenMade = false } = {}) {
  const frame = parse(html);
  const state = frame.getElementById("state");
  const refusal = frame.getElementById("refusal");
  if (!state) return false;
  if ("dealer" in state.dataset) {
    if (!frame.getElementById("play")) {
      leaveToDeal();
      return true;
    }
    // A player who has been given the shoe sees their round out first, hands and all.
    for (const sit of frame.querySelectorAll(".sit")) sit.remove();
  }
  // The second copy of a move that was made is stale, which is nothing to tell.
  if (refusal && !(mayHaveBeenMade && "stale" in refusal.dataset)) showRefusal(refusal.textContent);
  if (refusal?.dataset.field) aimAt(refusal.dataset.field);
  if (Number(state.dataset.version) >= newest) {
    newest = Number(state.dataset.version);
    situation = situationIn(frame);
    for (const listener of listeners) listener();
    waiting.push({ frame, state: state.dataset, receivedAt: performance.now() });
    if (!isShowing) showWaiting();
  }
  return true;
}

// The server leads whoever has the shoe from this page to the dealer's.
function leaveToDeal() {
  if (!isLeaving) location.reload();
  isLeaving = true;
}

async function showWaiting() {
  isShowing = true;
  try {
    while (waiting.length) await show(waiting.shift());
  } finally {
    isShowing = false;
  }
}

// A screen that has fallen behind hurries, and one that nobody is looking at jumps.
function scaled(milliseconds) {
  const behind = newest - Number(part("state").dataset.version) - 1;
  return document.hidden || behind > 6 ? 0 : (milliseconds * pace()) / (behind > 1 ? 2 : 1);
}

function differs(fresh) {
  return sources.get(fresh.id) !== fresh.outerHTML;
}

// A part that has not changed is left alone, with whatever has been typed in it.
function replace(fresh) {
  if (!differs(fresh)) return;
  sources.set(fresh.id, fresh.outerHTML);
  part(fresh.id).replaceWith(fresh);
}

// A second tap was meant for the controls that are going. Where there were none, a tap is meant.
function guardAgainstSecondTaps(before, after) {
  if (before.controls !== after.controls && before.mode !== "waiting") markUnseen(dock);
  if (before.seating !== after.seating) markUnseen(document.querySelector(".table-bar"));
}

async function show({ frame, state, receivedAt }) {
  await pressEnded();
  const [before, after] = [situationIn(document), situationIn(frame)];
  guardAgainstSecondTaps(before, after);
  const panel = frame.getElementById("panel");
  const isNewPanel = differs(panel);
  const hasSeenResult = part("play").matches(".over") && shown.round === frame.getElementById("play").dataset.round;
  dock.classList.toggle("busy", isNewPanel && (before.controls !== after.controls || after.mode === "waiting"));
  if (isNewPanel) showClock({});
  try {
    await showFelt(frame.getElementById("play"));
    if (state.rules !== part("state").dataset.rules && !(await refit())) {
      state.rules = part("state").dataset.rules;
    }
    await pressEnded();
  } finally {
    dock.classList.remove("busy");
  }
  keepingFocus(() => {
    for (const id of ["state", "notices", "shoe", "balance", "panel"]) replace(frame.getElementById(id));
    followPanel();
  });
  showClock(state, receivedAt);
  if (isNewPanel) announce(panel);
  if ("dealer" in state) {
    await pause(hasSeenResult ? 0 : TIME_TO_READ_RESULT);
    leaveToDeal();
  }
}

async function showFelt(play) {
  const { round } = play.dataset;
  const since = Number(play.dataset.since);
  const steps = [...play.querySelector(".steps").children];
  const isNewRound = round !== shown.round;
  const told = isNewRound ? 0 : shown.steps;
  const first = Math.max(since, told);
  const earlier = play.querySelector(".earlier");
  if (isNewRound && earlier) [...earlier.children].forEach(tell);
  else if (told < since) tellMissed(round, told, since);
  shown = { round, steps: since + steps.length };
  if (!differs(play)) return;

  if (isNewRound && felt.querySelector(".play .card")) {
    sweepCards(felt, scaled(SWEEP));
    await pause(scaled(SWEEP));
    await pressEnded();
  }
  const mine = [...felt.querySelectorAll(".mine")].map((spot) => spot.dataset.spot);
  rearrange(felt, isNewRound ? 0 : scaled(SWEEP), () => {
    keepingFocus(() => replace(play));
    rewindTo(play, first);
  });
  markOwnSpots(play, mine);
  play.classList.toggle("playing", first < shown.steps);
  for (let step = first; step < shown.steps; step += 1) {
    const line = steps[step - since];
    await playStep(felt, step, scaled(line.value));
    tell(line);
  }
  play.classList.remove("playing");
}

function announce(panel) {
  part("spoken-prompt").textContent = panel.querySelector(".prompt").textContent;
  if (panel.dataset.mode === "asked") sound("turn");
  consultCoach();
}

for (const id of ["notices", "balance", "panel"]) sources.set(id, part(id).outerHTML);
followPanel();
consultCoach();
showClock(part("state").dataset, performance.now());
