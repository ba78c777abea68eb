// What the trainee says aloud, as moves. Only a shift outside an exam loads this.

import { dialogIsOpen } from "../../site/dialogs.js";
import { listen } from "../voice/microphone.js";
import { showVoice } from "./dock.js";
import { isClearing, onFelt } from "./felt.js";
import { outbox, stopwatch } from "./main.js";
import { deviceOf } from "./presses.js";
import { awaitSilence, stopPrompting } from "./prompts.js";

const MOST_READINGS = 4;

const seat = document.getElementById("seat");
const calls = document.getElementById("seat-voice").dataset.calls.split(" ");
const clips = [];
// What the hands are on meanwhile, which the debrief's allowance goes by.
let device = matchMedia("(pointer: coarse)").matches ? "touch" : "mouse";

// The call is true from the moment that the cut card is out. It only makes a move when it can shuffle
// a table that is clear, or be a step of a routine, where it is never a mistake.
function isTimeToShuffle() {
  if (outbox.waiting.some(({ move }) => ["shuffle", "routine"].includes(move.verb))) return false;
  if (seat.querySelector("#seat-routine:not([hidden])")) return true;
  return isClearing() && onFelt(".felt-cut-card").length > 0 && !onFelt(".cards .card").length;
}

const say = (words) => ({ move: { verb: "say", words } });

// None for a call that the seat does not grade, and two for one that came with a number.
function entriesFor({ call, total, amounts }) {
  const number = amounts.length ? [say(amounts.slice(0, MOST_READINGS).join(" "))] : [];
  if (call === "shuffle") return [{ move: { verb: "shuffle" }, finish: isTimeToShuffle }];
  if (call && !calls.includes(call)) return [];
  if (!call && total !== "blackjack") return total ? [say(total)] : number;
  const named = call ? { move: { verb: "call", words: call, spoken: true } } : say(total);
  // A bust's total goes first, while it is still due.
  const [first, ...rest] = call === "dealer_busts" ? [...number, named] : [named, ...number];
  // The rest would wipe out the advice on a mistake before it could be read.
  const finish = () => !seat.querySelector("#seat-advice.is-mistake");
  return [first, ...rest.map((entry) => ({ ...entry, finish }))];
}

listen({
  onSwitch: showVoice,
  onStart() {
    stopPrompting();
    clips.push({ ...outbox.awaitWords(), counts: !dialogIsOpen() });
  },
  onHeard(answer, waited) {
    const clip = clips.shift();
    const entries = clip.counts ? entriesFor(answer) : [];
    if (!entries.length) return clip.drop();
    // Hands that were still at work were not kept waiting.
    stopwatch.excuse(Math.min(waited, outbox.sinceLastTouch));
    clip.make(...entries.map((entry) => ({ ...entry, device })));
  },
  onDoubt(milliseconds) {
    const clip = clips.shift();
    if (clip.counts) stopwatch.excuse(milliseconds);
    clip.doubt();
    awaitSilence();
  },
});

seat.addEventListener("pointerdown", (event) => {
  device = deviceOf(event);
});
document.addEventListener("keydown", () => {
  device = "keys";
});
for (const press of ["pointerdown", "keydown"]) addEventListener(press, () => outbox.beginTouch(), { capture: true });
// The switch stays in reach while the rest of the panel is put away.
seat.querySelector(".seat-tools").append(document.getElementById("microphone-switch"));
