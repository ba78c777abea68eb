// Picking the steps of a table routine. The server says which were right.

import { dialogIsOpen } from "../../site/dialogs.js";
import { controlsWithKey, isForBrowser, keyAt } from "../../site/keys.js";
import { keysAreOn } from "./dialogs.js";
import { shieldTap } from "./shield.js";

const seat = document.getElementById("seat");
const sheet = document.getElementById("seat-routine");
let pointer = "mouse";
let title;

function pick(step, device) {
  if (!step || step.matches("[aria-disabled], [data-sent]")) return;
  step.toggleAttribute("data-sent", true);
  const move = { verb: "routine", words: step.dataset.step };
  seat.dispatchEvent(new CustomEvent("seat:move", { detail: { move, device } }));
}

function follow() {
  if (!seat.hasAttribute("data-waiting")) {
    for (const step of sheet.querySelectorAll("[data-sent]")) step.removeAttribute("data-sent");
  }
  const shown = sheet.querySelector("h2")?.textContent;
  if (shown && shown !== title && !dialogIsOpen()) {
    sheet.scrollTop = 0;
    sheet.focus();
  }
  title = shown;
  sheet.querySelector(".is-due")?.scrollIntoView({ block: "nearest" });
}

sheet.addEventListener("pointerdown", ({ pointerType }) => {
  pointer = pointerType === "mouse" ? "mouse" : "touch";
});
sheet.addEventListener("click", (event) => {
  const step = event.target.closest("[data-step]");
  const isTap = event.detail > 0;
  pick(step, isTap ? pointer : "keys");
  if (step && isTap) shieldTap(event);
});

// The table's own keys would work controls that are out of sight. Only Help's gets past.
addEventListener(
  "keydown",
  (event) => {
    const isForHelp = event.code === "Slash" && event.shiftKey;
    if (sheet.hidden || dialogIsOpen() || isForBrowser(event) || isForHelp) return;
    event.stopPropagation();
    const [step] = keysAreOn() && !event.repeat ? controlsWithKey(sheet, keyAt(event)) : [];
    if (step) event.preventDefault();
    pick(step, "keys");
  },
  { capture: true },
);

seat.addEventListener("seat:frame", follow);
follow();
