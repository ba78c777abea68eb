// Sets each new turn up, puts the focus in place and routes the keys.

import { dialogIsOpen } from "../site/dialogs.js";
import { isForBrowser, keyAt } from "../site/keys.js";
import { isShown } from "../site/visible.js";
import { isUnseen, markUnseen } from "../site/unseen.js";
import { setUpItems, setUpOptions, setUpOrder } from "./answers/choices.js";
import { setUpKeypad } from "./answers/keypad.js";
import { setUpTray } from "./answers/tray.js";
import { startScreenTime } from "./answers/screen_time.js";
import { isSending, refreshTurn, sendAnswer, sendMisheard } from "./answers/sending.js";
import { isListening, setUpSpeaking } from "./answers/speaking.js";
import { runCountdown } from "./countdown.js";

const WAY = "cutcard.pay-in-chips";
const HALF_A_BUTTON = 22;
const SET_UPS = { one_of: setUpOptions, some_of: setUpOptions, in_order: setUpOrder, each_of: setUpItems };

let onKey;
let formInUse = null;

function focusFirst() {
  const target = [...document.querySelectorAll("[data-focus]")].find(isShown);
  target?.focus({ preventScroll: true });
}

// Where an amount may be typed or built, the trainee's choice is kept.
function setUpAmount(form) {
  const [typed, inChips] = [form.querySelector(".typed"), form.querySelector(".in-chips")];
  if (typed) setUpKeypad(typed);
  const onTrayKey = inChips && setUpTray(inChips);
  if (!(typed && inChips)) return onTrayKey;
  const choose = (usesChips) => {
    typed.disabled = usesChips;
    inChips.disabled = !usesChips;
  };
  choose(localStorage.getItem(WAY) === "true");
  const toggle = form.querySelector("#other-way");
  toggle.addEventListener("click", () => {
    choose(inChips.disabled);
    localStorage.setItem(WAY, typed.disabled);
    focusFirst();
  });
  return (key, event) => {
    if (key === "T" && !event.target.value) return toggle.click() ?? true;
    return typed.disabled && onTrayKey(key, event);
  };
}

// With the microphone on, the number pad waits until the field is touched, and the tray until it is asked for.
function followListening() {
  const form = document.querySelector("#answer-form[data-says]");
  const field = form?.querySelector("#id_answer");
  if (!field) return;
  field.placeholder = isListening() ? field.dataset.whenListening : "";
  if (form === formInUse) return;
  form.classList.toggle("is-typing", Boolean(field.value));
  const hasEmptyTray = form.querySelector(".typed:disabled") && !form.querySelector(".built > *");
  if (isListening() && hasEmptyTray) for (const way of form.querySelectorAll("fieldset")) way.disabled = !way.disabled;
}

function setUpTurn() {
  const turn = document.querySelector("#turn");
  const form = document.querySelector("#answer-form");
  const kind = Object.keys(SET_UPS).find((name) => form?.classList.contains(name));
  onKey = form && (SET_UPS[kind] ?? setUpAmount)(form);
  document.querySelector("#go-on")?.addEventListener("click", () => {
    turn.classList.remove("stopped");
    for (const part of turn.querySelectorAll("[data-until-continued]")) part.remove();
    showTurn();
  });
  document.querySelector("#misheard-form")?.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!isSending()) sendMisheard(event.target);
  });
  form?.addEventListener("submit", onSubmit);
  followListening();
  setUpSpeaking();
  startScreenTime(Number(form?.dataset.longest ?? Infinity));
  runCountdown(document.querySelector("#countdown"), refreshTurn);
  showTurn();
}

function showTurn() {
  const turn = document.querySelector("#turn");
  if (turn) markUnseen(turn);
  focusFirst();
  // On a short screen the headings make way for the question and its controls.
  const box = document.querySelector("#missed, .asking")?.getBoundingClientRect();
  if (box) scrollBy(0, Math.min(box.top, box.bottom + 8 - innerHeight));
  hintAtMore();
}

function hintAtMore() {
  const hidden = document.querySelector("#answer-form")?.getBoundingClientRect().bottom - innerHeight;
  document.body.classList.toggle("more-below", hidden > HALF_A_BUTTON);
}

async function onSubmit(event) {
  event.preventDefault();
  const form = event.target;
  if (isSending()) return;
  await sendAnswer(form, event.submitter);
  if (!form.isConnected) return;
  focusFirst();
  // After an unreadable answer, typing replaces it.
  form.querySelector("#id_answer")?.select();
}

const isDeaf = () => isSending() || isUnseen(document.querySelector("#turn"));

for (const change of ["scroll", "resize"]) addEventListener(change, hintAtMore);
document.addEventListener("turn-shown", setUpTurn);
document.addEventListener("listening-changed", () => {
  followListening();
  if (!dialogIsOpen()) focusFirst();
  hintAtMore();
});
document.addEventListener("close", focusFirst, { capture: true });

document.addEventListener("keydown", (event) => {
  if (isForBrowser(event) || dialogIsOpen() || event.target.closest(".site-header")) return;
  const key = keyAt(event) ?? event.key;
  // A key that is doubled or held down was meant for the turn before.
  const isAnswerKey = event.key === "Enter" || key.length === 1;
  if (isAnswerKey && (event.repeat || isDeaf())) return event.preventDefault();
  const form = document.querySelector("#answer-form");
  if (event.repeat || isDeaf() || !isShown(form)) return;
  const check = [...form.querySelectorAll(".check")].find(isShown);
  if (event.key === "Enter" && check && !event.target.matches("a, button")) check.click();
  else if (!onKey?.(key, event)) return;
  event.preventDefault();
});

// A tap on a key or a chip, or one that is ignored, leaves the focus where it was.
document.addEventListener("mousedown", (event) => {
  if (isDeaf() || event.target.closest("#answer-form button[type=button]")) event.preventDefault();
});

for (const change of ["input", "pointerdown"]) {
  document.addEventListener(change, ({ target }) => {
    if (target.closest("#answer-form")) document.querySelector("#answer-errors").classList.add("stale");
  });
}

for (const change of ["input", "click"]) {
  document.addEventListener(change, ({ target }) => {
    if (target.id === "id_answer") target.form.classList.add("is-typing");
  });
}

// A microphone that was left on may wake with this very tap, and must not undo it.
document.addEventListener("click", ({ target }) => {
  formInUse = target.closest("#microphone-switch") ? null : (target.closest("#answer-form") ?? formInUse);
});

setUpTurn();
