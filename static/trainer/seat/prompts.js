// What the browser says in the seat, once each: the players' and the floor's words, and Guided's calls.
// The microphone is deaf meanwhile. So while it is on, a call is said only for a trainee who hesitates,
// and any press cuts the speech short.

import { hush, speak } from "../voice/speech.js";
import { onFelt } from "./felt.js";

const HESITATION = 3000;

const seat = document.getElementById("seat");
const isListening = () => seat.classList.contains("with-voice");
let atTheTable = new Set();
let due = { key: "" };
let timer;

function sayCall() {
  if (due.words && !due.wasSaid) speak(due.words, "en");
  due.wasSaid = true;
}

export function stopPrompting() {
  clearTimeout(timer);
}

export function awaitSilence() {
  stopPrompting();
  timer = setTimeout(sayCall, HESITATION);
}

function callDue() {
  const { words, at } = (seat.dataset.mode === "guided" && seat.querySelector(".seat-say")?.dataset) || {};
  return { key: words ? `${at} ${words}` : "", words };
}

function follow() {
  const said = onFelt(":is(.signal-words, .felt-floor)").map((element) => {
    const words = element.textContent.trim();
    return { key: `${element.closest(".felt-spot")?.id} ${words}`, words };
  });
  const [fresh, call] = [said.filter(({ key }) => !atTheTable.has(key)), callDue()];
  atTheTable = new Set(said.map(({ key }) => key));
  const isNew = call.key !== due.key;
  // A call that has been made needs no finishing.
  if (isNew && due.words && due.wasSaid) hush();
  for (const { words } of fresh) speak(words);
  if (isNew) due = call;
  if (isListening()) awaitSilence();
  else sayCall();
}

for (const press of ["pointerdown", "keydown"]) document.addEventListener(press, () => isListening() && hush());
seat.addEventListener("seat:frame", follow);
// The first call waits too, as the microphone may be about to come on.
due = callDue();
awaitSilence();
