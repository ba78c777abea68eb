// The replay's controls: buttons, arrow keys, the list of steps, and playing by itself.

import { pause } from "../felt/timeline.js";
import { markupOf, showFrame } from "./frames.js";

const READING_TIME = 550;
const KEYS = { ArrowLeft: "previous", ArrowRight: "next" };

const part = (id) => document.getElementById(id);
const list = part("steps");
const links = [...list.querySelectorAll("a")];
const last = links.length;
let shown = links.findIndex((link) => link.ariaCurrent) + 1;
let wanted = shown;
// Each request outdates those before it, which may still be waiting for their frame.
let requests = 0;
let isRunning = false;

function mark(step) {
  for (const link of links) link.ariaCurrent = link === links[step - 1] ? "step" : null;
  const link = links[step - 1];
  // Not scrollIntoView, which on a phone would scroll the felt off the screen.
  const isInView = link.offsetTop >= list.scrollTop && link.offsetTop + link.offsetHeight <= list.scrollTop + list.clientHeight;
  if (!isInView) list.scrollTop = link.offsetTop - list.clientHeight / 2;
  part("sentence").replaceChildren(link.firstElementChild.cloneNode(true));
  document.querySelector(".position b").textContent = step;
  // Not `disabled`, which would drop the focus.
  for (const id of ["first", "previous"]) part(id).ariaDisabled = step === 1;
  for (const id of ["next", "last"]) part(id).ariaDisabled = step === last;
}

function setRunning(value) {
  isRunning = value;
  part("toggle").classList.toggle("running", value);
}

async function go(step) {
  const request = ++requests;
  wanted = step;
  const markup = await markupOf(step);
  if (request !== requests) return;
  part("failure").hidden = markup !== null;
  if (markup === null) {
    wanted = shown;
    return setRunning(false);
  }
  const isAnimated = step === shown + 1;
  shown = step;
  mark(step);
  if (step < last) markupOf(step + 1);
  await showFrame(markup, isAnimated);
  if (isRunning && step < last) await pause(READING_TIME);
  if (request !== requests) return;
  if (isRunning && step < last) go(step + 1);
  else setRunning(false);
}

function jump(step) {
  setRunning(false);
  if (step >= 1 && step <= last && step !== wanted) go(step);
}

function press(id) {
  jump({ first: 1, previous: wanted - 1, next: wanted + 1, last }[id]);
}

part("controls").addEventListener("submit", (event) => {
  event.preventDefault();
  press(event.submitter.id);
});

part("toggle").addEventListener("click", () => {
  setRunning(!isRunning);
  if (isRunning) go(wanted === last ? 1 : wanted + 1);
});

const isModified = (event) => event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;

list.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || isModified(event)) return;
  event.preventDefault();
  jump(links.indexOf(link) + 1);
  document.querySelector(".felt").scrollIntoView({ block: "nearest" });
});

document.addEventListener("keydown", (event) => {
  if (!(event.key in KEYS) || isModified(event)) return;
  event.preventDefault();
  press(KEYS[event.key]);
});

mark(shown);
