// Building a bet. The form's fields are the only state, and the server judges what is sent.
// Amounts are whole hundredths of a chip.

import { sound } from "../felt/sounds.js";
import { markOwnSpots } from "../felt/timeline.js";

const table = document.getElementById("table");
const form = () => document.getElementById("bets");
const fields = () => [...form().querySelectorAll("fieldset:enabled input")];
const undoable = [];
let targetId;
let lastBets = {};
let lastPointer;
let stakedIn = 0;

function read(field) {
  const typed = field.value.normalize("NFKC").replace(/,(?=\d{3})/g, "").trim();
  const [, whole = "", fraction = ""] = typed.match(/^(\d*)(?:\.(\d{0,2}))?$/) ?? [];
  return Number(whole + fraction.padEnd(2, "0"));
}

function written(amount) {
  const digits = String(amount).padStart(3, "0");
  return amount ? `${digits.slice(0, -2)}.${digits.slice(-2)}`.replace(/\.00$/, "") : "";
}

// Their line under somebody else's spot.
const placeBehind = (number) => table.querySelector(`.behind.mine[data-spot^="${number}-"]`);

// Chips go to a spot of their own, unless they aim elsewhere.
function target() {
  const isOwn = (field) => !placeBehind(field.closest("fieldset").dataset.spot);
  return fields().find((field) => field.id === targetId) ?? fields().find(isOwn) ?? fields()[0];
}

function change(valueFor) {
  undoable.push(new Map(fields().map((field) => [field.id, field.value])));
  for (const field of fields()) field.value = valueFor(field);
  draw();
}

function addChip(value) {
  const chosen = target();
  change((field) => (field === chosen ? written(read(field) + value) : field.value));
  sound("chips");
}

const TOOLS = {
  undo() {
    const before = undoable.pop();
    for (const field of fields()) field.value = before?.get(field.id) ?? field.value;
    draw();
  },
  "next-spot"() {
    const groups = [...form().querySelectorAll("fieldset:enabled")];
    const aimed = groups.findIndex((group) => group.contains(target()));
    aimAt(groups[(aimed + 1) % groups.length].querySelector("input").id);
  },
  clear: () => change(() => ""),
  rebet: () => change((field) => lastBets[field.name] ?? ""),
  twice() {
    const isEmpty = !fields().some(read);
    change((field) => written(2 * read(isEmpty ? { value: lastBets[field.name] ?? "" } : field)));
  },
};

function stackFor(field, chipValues) {
  let left = read(field);
  const piles = chipValues.map((value) => {
    const count = Math.floor(left / value);
    left %= value;
    return `${written(value)}*${count}`;
  });
  const stack = document.createElement("chip-stack");
  stack.setAttribute("chips", piles.join(" "));
  stack.className = field.dataset.circle ?? "";
  return stack;
}

function enable(control, isUseful) {
  // Not `disabled`, which would drop the focus.
  control.setAttribute("aria-disabled", !isUseful);
}

function draftOn(spot, inputs, chipValues) {
  const draft = Object.assign(document.createElement("div"), { className: "stakes next draft" });
  draft.append(...inputs.filter(read).map((field) => stackFor(field, chipValues)));
  spot.append(draft);
  const amount = written(read(inputs[0]));
  const label = Object.assign(document.createElement("b"), { className: "draft", textContent: amount });
  if (amount) spot.querySelector(".plate")?.append(label);
}

function draftBehind(line, inputs) {
  const [bet, ...sides] = inputs.map(read);
  const beside = written(sides.reduce((sum, stake) => sum + stake, 0));
  const textContent = written(bet) + (beside && `(${beside})`);
  if (textContent) line.append(Object.assign(document.createElement("b"), { className: "next draft", textContent }));
}

function nameFor(element, isBehind) {
  element.textContent = element.dataset[isBehind ? "behind" : "own"];
}

function draw() {
  for (const draft of table.querySelectorAll(".draft")) draft.remove();
  for (const aimed of table.querySelectorAll(".spot.aimed, label.aimed")) aimed.classList.remove("aimed");
  if (form().hidden) return;

  const chips = [...form().querySelectorAll("[data-chip]")];
  const chipValues = chips.map((chip) => Number(chip.dataset.chip)).reverse();
  for (const group of form().querySelectorAll("fieldset:enabled")) {
    const spot = table.querySelector(`.spot[data-spot="${group.dataset.spot}"]`);
    const [inputs, line] = [[...group.querySelectorAll("input")], placeBehind(group.dataset.spot)];
    if (line) draftBehind(line, inputs);
    else draftOn(spot, inputs, chipValues);
    nameFor(group.querySelector("[data-own]"), line);
    for (const aimed of [spot, group]) aimed.classList.toggle("aimed", group.contains(target()));
  }
  target().closest("label").classList.add("aimed");
  const giveUp = document.getElementById("give-up-spot");
  giveUp.value = target().closest("fieldset").dataset.spot;
  nameFor(giveUp, placeBehind(giveUp.value));

  const total = fields().reduce((sum, field) => sum + read(field), 0);
  const spare = Number(table.querySelector("#balance b").dataset.amount) - total;
  const room = Math.min(spare, Number(target().dataset.most) - read(target()));
  for (const chip of chips) enable(chip, Number(chip.dataset.chip) <= room);
  const { undo, clear, rebet, twice } = form().elements;
  const canRebet = fields().some((field) => field.name in lastBets);
  enable(undo, undoable.length > 0);
  enable(clear, fields().some((field) => field.value));
  enable(rebet, canRebet);
  enable(twice, total > 0 || canRebet);
}

function startAfresh() {
  const placed = fields().filter(read);
  if (placed.length) lastBets = Object.fromEntries(placed.map((field) => [field.name, field.value]));
  undoable.length = 0;
  targetId = undefined;
  form().reset();
}

// Called with every frame: the panel says whether to bet, and on which spots.
export function followPanel() {
  const panel = document.getElementById("panel").dataset;
  const mine = panel.spots.split(" ");
  // Any frame may be the first to show that the bet is in: the move's own answer can be lost.
  const staked = Number(panel.staked ?? 0);
  if (staked > stakedIn) startAfresh();
  stakedIn = staked;
  form().hidden = panel.mode !== "betting";
  for (const group of form().querySelectorAll("fieldset")) {
    group.hidden = group.disabled = !mine.includes(group.dataset.spot);
  }
  const behind = panel.behind?.split(" ") ?? [];
  const seats = mine.filter((spot) => !behind.some((place) => place.startsWith(`${spot}-`)));
  markOwnSpots(table, [...seats, ...behind, ...(panel.backed?.split(" ") ?? [])]);
  document.getElementById("sit-out").hidden = !seats.length;
  if (panel.lastBets) lastBets = JSON.parse(panel.lastBets);
  draw();
}

table.addEventListener("click", (event) => {
  const button = event.target.closest("#bets button:not([aria-disabled='true'])");
  const spot = event.target.closest(".spot.mine, .spot:has(.behind.mine)");
  if (button?.dataset.chip) addChip(Number(button.dataset.chip));
  else if (button) TOOLS[button.id]?.();
  else if (spot) aimAt(`bet-${spot.dataset.spot}`);
});

export function aimAt(id) {
  targetId = id;
  draw();
}

table.addEventListener("input", draw);
table.addEventListener("focusin", (event) => {
  if (event.target.matches("#bets input")) aimAt(event.target.id);
});

// A first touch on a field only aims the chips at it. A second brings up the keyboard.
table.addEventListener("pointerdown", (event) => {
  const field = event.target.closest("#bets label")?.control;
  lastPointer = { onlyAims: event.pointerType === "touch" && field && field !== target(), field };
});
for (const type of ["mousedown", "click"]) {
  table.addEventListener(type, (event) => {
    if (!lastPointer?.onlyAims || !event.target.closest("#bets label")) return;
    event.preventDefault();
    aimAt(lastPointer.field.id);
  });
}
