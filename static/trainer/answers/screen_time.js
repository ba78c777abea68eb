// How long this page has had its question before the trainee, less any time that they were away.

import { startTimer } from "../../site/elapsed.js";

let total, since, longestPause, sinceShown, hearing;
let isInSight = !document.hidden;

// A pause longer than any answer takes was an absence, even with the page left in sight.
export function screenTime() {
  const now = Date.now();
  const pause = now - since;
  if (isInSight && pause > 0 && pause <= longestPause) total += pause;
  [since, isInSight] = [now, !document.hidden];
  return total;
}

// In an exam, time away from the page is thinking time too.
export const timeSinceShown = () => sinceShown();

// The part of the screen time that went on being heard, which costs no pace.
export const hearingTime = () => Math.round(hearing);

export function allowForHearing(milliseconds) {
  hearing += milliseconds;
}

export function startScreenTime(longestAnswer) {
  sinceShown = startTimer();
  [total, hearing, since, longestPause] = [0, 0, Date.now(), longestAnswer];
}

for (const sign of ["visibilitychange", "pointerdown", "pointermove", "keydown"]) {
  document.addEventListener(sign, screenTime, { capture: true, passive: true });
}
