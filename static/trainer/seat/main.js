// The dealer's seat. Another module may import what it exports, and listen on #seat for "seat:frame".

import { dialogIsOpen, openDialog } from "../../site/dialogs.js";
import { isForBrowser } from "../../site/keys.js";
import { Collecting } from "./collecting.js";
import { keysAreOn, setUpDialogs } from "./dialogs.js";
import {
  controlWithKey,
  isAutomatic,
  menuIsOpen,
  pointAtControls,
  showHand,
  showMenu,
  sizedInto,
  togglePad,
} from "./dock.js";
import { chipsAt } from "./felt.js";
import { fly, land } from "./flights.js";
import { draw } from "./frames.js";
import { setUpGestures } from "./gestures/dragging.js";
import { Hand } from "./hand.js";
import { isSpoken, Outbox } from "./outbox.js";
import { keyOf, onTaps } from "./presses.js";
import { prove, unprove } from "./proof.js";
import { Queue } from "./queue.js";
import { Stopwatch, TimeAtTheTable } from "./stopwatch.js";

const seat = document.getElementById("seat");
const hand = new Hand();
export const stopwatch = new Stopwatch();
const atTheTable = new TimeAtTheTable(Number(seat.dataset.idle));
const queue = new Queue(seat.dataset, showAnswer, showTrouble);
export const outbox = new Outbox(queue, send, showWaiting);
const collecting = new Collecting(hand, outbox);
const placeKeys = new Map(seat.dataset.placeKeys.split(" ").map((pair) => pair.split("=")));
const cuts = new Map([...seat.dataset.chipSet.matchAll(/([\d.]+):\S+\/(\d)/g)].map(([, chip, cut]) => [chip, Number(cut)]));
// The later hand or side stake that the arrow keys have chosen for the next spot's key.
let part = null;
// And the backer whose stake it is to be.
let backer = null;

// Asks for a fresh frame, after any moves that are waiting.
export const refresh = () => queue.refresh();

function showTrouble(name) {
  // With no move waiting, the trainee is not held up.
  atTheTable.stall(["slow", "offline"].includes(name) && queue.waiting.length > 0);
  for (const notice of seat.querySelectorAll("[data-trouble]")) notice.hidden = notice.dataset.trouble !== name;
}

function showAnswer(answer) {
  if (answer.isStale || answer.goTo) outbox.forget();
  land(outbox.waiting, () => draw(answer.html));
  pointAtControls();
  seat.dataset.sequence = answer.sequence;
  outbox.flush();
  seat.dispatchEvent(new CustomEvent("seat:frame", { detail: answer }));
  if (answer.goTo) location.replace(answer.goTo);
}

function showWaiting() {
  if (collecting.catchUp()) showHand(hand, part, backer);
  seat.toggleAttribute("data-waiting", outbox.waiting.length > 0);
}

function send(move, device) {
  // A hand that went on before its owner saw the mistake must not cost them the Misheard button.
  if (!isSpoken({ move }) && seat.querySelector(".is-mistake[data-may-be-misheard]")) move.followsDoubt = true;
  if (!isSpoken({ move }) && !move.followsDoubt) stopwatch.excuseNothing();
  // It is timed as it leaves, since the server shares out its own time between arrivals.
  queue.add({ move, device, ...stopwatch.lap(), atTheTable: atTheTable.lap() });
}

function make(move, device, finish) {
  unprove();
  fly(move);
  outbox.add({ move, device, finish });
  collecting.after(move);
}

function putDown(place, device) {
  const { times } = hand.held;
  const move = hand.putDown(place);
  if (!move || (move.verb === "announce" && isAutomatic("totals"))) return;
  if (move.verb !== "pay" || !times) return make(move, device);
  const rest = move.chips;
  function sizeIn() {
    move.chips = sizedInto(chipsAt(place), times, rest);
    return true;
  }
  sizeIn();
  // A finger matches the bet that it sees. A key may be ahead of the felt.
  make(move, device, device === "keys" ? sizeIn : undefined);
}

// One place of a stroke, which takes no notice of what was in hand.
function makeAt(verb, place, device) {
  if (collecting.queueBehind(() => makeAt(verb, place, device))) return;
  hand.empty();
  showMenu(false);
  make({ verb, place }, device);
  showHand(hand, part, backer);
}

// Whether the same press again at once could be meant, as against being half of a double tap.
// No hand ever gets two cards running: its total is called between them.
function canBeRepeated({ does, value }) {
  return ["type", "chip", "size_in", "undo"].includes(does) || (value === "burn" && "burnsSeveral" in seat.dataset);
}

function press(pressed, device, withShift) {
  const { does, value, most, place, target } = pressed;
  if (collecting.holdsBack(place, () => press(pressed, device, withShift))) return;
  const [wasOpen, hadPart] = [menuIsOpen(), part ?? backer];
  showMenu(does === "menu" && !wasOpen);
  if (place || ["make", "call", "empty", "undo"].includes(does)) [part, backer] = [null, null];

  if (place && hand.isEmpty && (target === "stake" || isAutomatic("dealing"))) prove(place);
  else if (place) putDown(place, device);
  else if (does === "size_in") hand.sizeIn();
  else if (does === "pad") togglePad();
  else if (does === "type") hand.type(value);
  else if (does === "chip") hand.addChips(value, withShift ? cuts.get(value) : 1, Number(most));
  else if (does === "arm") hand.arm(value);
  else if (does === "undo" && !hadPart) hand.undo();
  else if (does === "make") make({ verb: value }, device);
  else if (does === "call") make({ verb: "call", words: value }, device);

  if (["make", "call", "empty"].includes(does)) hand.empty();
  if (["unprove", "empty"].includes(does)) unprove();
  showHand(hand, part, backer);
}

// A key means the same whatever the felt shows, so it may be typed ahead of the server.
function pressKey(key, withShift) {
  if (collecting.queueBehind(() => pressKey(key, withShift))) return key.length === 1;
  const parts = [...seat.querySelectorAll(`[data-arrow="${CSS.escape(key)}"]`)];
  const control = controlWithKey(key);
  if (key === "/" && withShift) openDialog("seat-help");
  else if (control) press(control.dataset, "keys", withShift);
  else if (menuIsOpen()) {
    if (key.length > 1 && !["Escape", "Backspace"].includes(key)) return false;
    showMenu(false);
  } else if (parts.length) {
    const after = (chosen) => parts[parts.indexOf(chosen) + 1] ?? null;
    if (key === "ArrowRight") backer = after(backer);
    else part = after(part);
    showHand(hand, part, backer);
  } else if (placeKeys.has(key)) {
    const [spot, usual] = placeKeys.get(key).split(":");
    const [chosen, whose] = spot === "0" ? [] : [part, backer];
    const isStake = withShift || whose || chosen?.dataset.arrow === "ArrowDown";
    const place = [spot, chosen?.dataset.part ?? usual, whose?.dataset.bettor].filter(Boolean).join(":");
    press({ place, target: isStake ? "stake" : "hand" }, "keys");
  } else if (key === "Escape") press({ does: "empty" });
  else if (key === "Backspace") press({ does: "undo" });
  else return false;
  return true;
}

document.addEventListener("keydown", (event) => {
  if (isForBrowser(event) || event.repeat || dialogIsOpen() || event.target.matches("input, select, textarea")) return;
  if ((keysAreOn() || event.code === "Escape") && pressKey(keyOf(event), event.shiftKey)) event.preventDefault();
});
onTaps(seat, (data, device, withShift) => {
  // On a phone the menu covers the felt, so a tap beside it only puts it away.
  const isCovered = menuIsOpen() && getComputedStyle(document.getElementById("seat-menu")).position === "absolute";
  const pressed = data.place && isCovered ? {} : data;
  const isRepeatable = canBeRepeated(pressed);
  press(pressed, device, withShift);
  return isRepeatable;
});
seat.addEventListener("seat:move", ({ detail }) => make(detail.move, detail.device));
document.addEventListener("visibilitychange", () => document.hidden || refresh());
addEventListener("pageshow", ({ persisted }) => persisted && refresh());

// A felt that scrolls changes which way the advice shows.
new MutationObserver(pointAtControls).observe(document.getElementById("seat-stage"), { attributes: true });

setUpGestures({ hand, outbox, press, makeAt });
setUpDialogs(stopwatch, outbox);
pointAtControls();
showWaiting();
seat.toggleAttribute("data-ready", true);
queue.send();
