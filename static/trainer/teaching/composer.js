// Sends the composer's steps one at a time, and shows what the server makes of each.
// It knows no rule: the rounds are text that it only carries to and fro.

import { parse } from "../../site/html.js";
import { controlsWithKey, isPlain, keyAt } from "../../site/keys.js";
import { morph } from "../../site/morph.js";
import { askUntilAnswered } from "../../site/sending.js";
import { markUnseen } from "../../site/unseen.js";
import { unsavedWork } from "./unsaved.js";

const A_DOUBLE_TAP = 350;
const MOST_UNDONE = 60;
const OTHER_KEYS = { 0: "T", Backspace: "U", Escape: "X" };

const byId = (id) => document.getElementById(id);
const form = byId("exercise");
const box = (name) => form.elements.namedItem(name);
const unsaved = unsavedWork(form.dataset.author);
const asSaved = { title: box("title").value, rounds: box("rounds").value };

let earlier = [];
let suit = "";
let queue = Promise.resolve();
let waiting = 0;
let lastTap = {};
let isSaved = false;

function state() {
  const { open, changing } = byId("composer").dataset;
  return { rounds: box("rounds").value, open, changing };
}

function keepWork() {
  const work = { ...state(), title: box("title").value, seen: box("seen").value, earlier };
  if (isSaved || (work.title === asSaved.title && work.rounds === asSaved.rounds)) unsaved.forget();
  else unsaved.keep(work);
}

function inTurn(task) {
  waiting += 1;
  form.toggleAttribute("data-waiting", true);
  queue = queue
    .then(() => isSaved || task())
    .catch(reportError)
    .then(() => {
      waiting -= 1;
      form.toggleAttribute("data-waiting", waiting > 0);
    });
}

// The reply's text, or null if it was refused or led elsewhere, such as to signing in.
async function post(body) {
  const onSilence = () => (byId("no-connection").hidden = false);
  const reply = await askUntilAnswered(location.pathname, { method: "POST", body }, onSilence);
  const isAnswered = reply.response.ok && !reply.response.redirected;
  byId("no-connection").hidden = true;
  byId("refused").hidden = isAnswered;
  return isAnswered ? reply : null;
}

async function send(fields) {
  const typed = box("rounds").value;
  const token = { csrfmiddlewaretoken: box("csrfmiddlewaretoken").value };
  const reply = await post(new URLSearchParams({ ...token, ...state(), ...fields }));
  if (!reply) return false;
  const { rounds, html } = JSON.parse(reply.text);
  if (box("rounds").value === typed) box("rounds").value = rounds;
  show(parse(html).getElementById("composer"));
  return true;
}

function show(fresh) {
  const composer = byId("composer");
  const hadFocus = composer.contains(document.activeElement);
  const { offers } = byId("picker").dataset;
  const { top } = byId("picker").getBoundingClientRect();
  const wasInPicker = byId("picker").contains(document.activeElement);
  morph(composer, fresh);
  for (const input of composer.querySelectorAll("input")) {
    if (input !== document.activeElement) input.value = input.defaultValue;
  }
  if (byId("picker").dataset.offers !== offers) markUnseen(byId("picker"));
  if (hadFocus && !composer.contains(document.activeElement)) byId("picker").focus({ preventScroll: true });
  // What grows above the picker must not move it from under a finger.
  if (wasInPicker) scrollBy(0, byId("picker").getBoundingClientRect().top - top);
  showOwnState();
}

// The picker sticks to the foot of the screen, so this draws the felt out from under it.
function turnToThePicker() {
  if (!form.contains(document.activeElement) || document.activeElement.matches("button:not(#picker *)")) {
    byId("picker").focus({ preventScroll: true });
  }
  const { top, bottom } = byId("composer-table").getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) byId("composer-table").scrollIntoView({ block: "end" });
}

function showOwnState() {
  byId("undo").setAttribute("aria-disabled", earlier.length === 0);
  for (const button of form.querySelectorAll("[data-suit]")) {
    button.setAttribute("aria-pressed", button.dataset.suit === suit);
  }
  const list = form.querySelector(".composer-rounds ol");
  const open = list.querySelector("[aria-current]");
  if (open) list.scrollTop = open.offsetTop - (list.clientHeight - open.offsetHeight) / 2;
}

async function step(fields) {
  const before = state();
  if (!(await send(fields))) return;
  if (state().rounds !== before.rounds) earlier = [...earlier, { ...before, changing: "" }].slice(-MOST_UNDONE);
  if (/^(add|change|card|decide|fill)/.test(fields.step)) turnToThePicker();
  showOwnState();
  keepWork();
}

async function undo() {
  if (!earlier.length || !(await send({ ...earlier.at(-1), step: "" }))) return;
  earlier.pop();
  showOwnState();
  keepWork();
}

// What a control is to send, with the suit and the stake as they are now.
function taskOf(control) {
  if ("undo" in control.dataset) return undo;
  const fields = { step: control.dataset.step, suit, amount: byId("less")?.value ?? "" };
  suit = control.dataset.suit && control.dataset.suit !== suit ? control.dataset.suit : "";
  showOwnState();
  return fields.step ? () => step(fields) : () => {};
}

async function save() {
  const body = new FormData(form);
  body.set("open", state().open);
  const reply = await post(body);
  if (!reply) return;
  if (reply.response.headers.get("Content-Type") === "application/json") {
    isSaved = true;
    unsaved.forget();
    location.assign(JSON.parse(reply.text).savedTo);
    return;
  }
  form.replaceChildren(...parse(reply.text).getElementById("exercise").childNodes);
  showOwnState();
  keepWork();
  byId("faults").focus();
}

form.addEventListener("click", ({ target, detail, timeStamp }) => {
  const control = target.closest("[data-step], [data-suit], [data-undo]");
  if (!control) return;
  const tap = { what: control.dataset.step ?? control.id, at: timeStamp };
  if (detail && tap.what === lastTap.what && tap.at - lastTap.at < A_DOUBLE_TAP) return;
  lastTap = tap;
  // These move other controls to where the finger is.
  if (detail && /^(seat|unseat|remove|copy|add)/.test(tap.what)) markUnseen(form);
  inTurn(taskOf(control));
});

form.addEventListener("change", ({ target }) => {
  const { stake } = target.dataset;
  const amount = target.value;
  if (stake) inTurn(() => step({ step: `stake ${stake}`, amount }));
  else if (target === box("rounds")) inTurn(() => step({ step: "" }));
});

form.addEventListener("input", keepWork);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  inTurn(save);
});

addEventListener("keydown", (event) => {
  const { target, code } = event;
  if (event.key === "Enter" && target.matches("#exercise input[type=text]")) {
    event.preventDefault();
    byId("picker").focus({ preventScroll: true });
    turnToThePicker();
    return;
  }
  const key = OTHER_KEYS[keyAt(event) ?? code] ?? keyAt(event);
  if (!key || !isPlain(event) || event.repeat || target.matches("input, textarea, select")) return;
  event.preventDefault();
  // Keys may be typed ahead, so each finds its control only when its turn comes.
  inTurn(() => {
    const [control] = controlsWithKey(byId("picker"), key);
    return control && taskOf(control)();
  });
});

byId("discard").addEventListener("click", () => {
  unsaved.forget();
  location.assign(location.pathname);
});

// Back, after saving, brings the page as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && isSaved && location.reload());

const work = unsaved.read();
if (work) {
  for (const name of ["title", "rounds", "seen"]) box(name).value = work[name];
  earlier = work.earlier;
  byId("restored").hidden = false;
  inTurn(() => send({ open: work.open, changing: work.changing, step: "" }));
}
showOwnState();
