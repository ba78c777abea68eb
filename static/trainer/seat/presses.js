// Taps, clicks and keys, as the dealer meant them.

import { keyAt } from "../../site/keys.js";
import { shieldTap } from "./shield.js";

const SIGNS = {
  Slash: "/",
  NumpadDivide: "/",
  Period: ".",
  NumpadDecimal: ".",
  Comma: ",",
  Semicolon: ";",
  Minus: "-",
  BracketLeft: "[",
  BracketRight: "]",
};
const TARGETS = "[data-does], button[data-place]";
// A finger that travels further than this is not tapping, even if it comes back.
export const SLIP = 24;
const CLICK_LAG = 1000;

// Signs go by their position too, as letters and digits do.
export const keyOf = (event) => SIGNS[event.code] ?? keyAt(event) ?? event.code;

export const deviceOf = (event) => (event.pointerType === "mouse" ? "mouse" : "touch");

const hasSlipped = (tap, event) => Math.hypot(event.clientX - tap.x, event.clientY - tap.y) > SLIP;

// A tap counts for what was under it when it began, whatever has been redrawn since. Two thumbs
// may overlap, which makes no click at all. `act` returns whether two such taps mean two.
export function onTaps(root, act) {
  const begun = new Map();
  let lastLift = -CLICK_LAG;
  // By the time these come, a closing menu may have left something else under the finger.
  const followsTap = (event) => (event.detail > 0 || event.pointerType) && event.timeStamp - lastLift < CLICK_LAG;

  document.addEventListener("pointerdown", (event) => {
    const target = event.button === 0 && root.contains(event.target) && event.target.closest(TARGETS);
    if (target) begun.set(event.pointerId, { data: { ...target.dataset }, x: event.clientX, y: event.clientY });
    else lastLift = -CLICK_LAG;
  });
  document.addEventListener("pointermove", (event) => {
    const tap = begun.get(event.pointerId);
    if (tap && hasSlipped(tap, event)) tap.hasTravelled = true;
  });
  document.addEventListener("pointercancel", (event) => begun.delete(event.pointerId));
  document.addEventListener("pointerup", (event) => {
    const tap = begun.get(event.pointerId);
    if (!begun.delete(event.pointerId)) return;
    lastLift = event.timeStamp;
    if (tap.hasTravelled || hasSlipped(tap, event)) return;
    if (!act(tap.data, deviceOf(event), event.shiftKey)) shieldTap(event);
  });
  // A clicked control would keep the focus, and a stray Space or Enter would press it again.
  root.addEventListener("mousedown", (event) => {
    if (event.target.closest(TARGETS) || followsTap(event)) event.preventDefault();
  });
  root.addEventListener(
    "click",
    (event) => {
      const target = event.target.closest(TARGETS);
      if (followsTap(event)) {
        event.preventDefault();
        event.stopPropagation();
      } else if (target) act({ ...target.dataset }, "keys", event.shiftKey); // Enter, Space or a screen reader
    },
    { capture: true },
  );
}
