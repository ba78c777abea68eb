// htmx swaps the turn. This sets each new one up, puts the focus in place and routes the keys.

import { dialogIsOpen } from "../site/dialogs.js";
import { isShown } from "../site/shown.js";
import { setUpItems, setUpOptions, setUpOrder } from "./answers/choices.js";
import { setUpKeypad } from "./answers/keypad.js";
import { setUpTray } from "./answers/tray.js";
import { keyOf } from "./answers/keys.js";
import { runCountdown } from "./countdown.js";

const WAY = "cutcard.pay-in-chips";
const SET_UPS = { one_of: setUpOptions, some_of: setUpOptions, in_order: setUpOrder, each_of: setUpItems };

let onKey;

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

function setUpTurn() {
  const turn = document.querySelector("#turn");
  const form = document.querySelector("#answer-form");
  const kind = Object.keys(SET_UPS).find((name) => form?.classList.contains(name));
  onKey = form && (SET_UPS[kind] ?? setUpAmount)(form);
  document.querySelector("#go-on")?.addEventListener("click", () => {
    turn.classList.remove("stopped");
    document.querySelector("#missed").remove();
    showTurn();
  });
  runCountdown(document.querySelector("#countdown"));
  showTurn();
}

function showTurn() {
  focusFirst();
  // On a short screen the headings make way for the question and its controls.
  const box = document.querySelector("#missed, .asking")?.getBoundingClientRect();
  if (box) scrollBy(0, Math.min(box.top, box.bottom + 8 - innerHeight));
}

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "turn") setUpTurn();
  // After an unreadable answer, typing replaces it.
  else document.querySelector("#id_answer")?.select();
  target.classList.remove("stale");
});

document.addEventListener("keydown", (event) => {
  const form = document.querySelector("#answer-form");
  if (event.key === "Enter" && event.repeat) event.preventDefault();
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || !isShown(form)) return;
  if (dialogIsOpen() || event.target.closest(".site-header")) return;
  const check = [...form.querySelectorAll(".check")].find(isShown);
  if (event.key === "Enter" && !event.isComposing && check && !event.target.matches("a, button")) {
    check.click();
  } else if (!onKey?.(keyOf(event), event)) return;
  event.preventDefault();
});

// A tap on a key or a chip leaves the focus where it was, so Enter still checks the answer.
document.addEventListener("mousedown", (event) => {
  if (event.target.closest("#answer-form button[type=button]")) event.preventDefault();
});

for (const change of ["input", "pointerdown"]) {
  document.addEventListener(change, ({ target }) => {
    if (target.closest("#answer-form")) document.querySelector("#answer-errors").classList.add("stale");
  });
}

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, () => document.querySelector("#not-sent")?.removeAttribute("hidden"));
}

setUpTurn();
