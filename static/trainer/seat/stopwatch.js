// How long the screen was in use between one move and the next.

import { startTimer } from "../../site/elapsed.js";

const LONGEST = 2 ** 31 - 1;

export class Stopwatch {
  #counted = 0;
  #since = performance.now();
  #unheard = 0;

  #read() {
    return this.#counted + (this.#since === null ? 0 : performance.now() - this.#since);
  }

  run(isRunning) {
    this.#counted = this.#read();
    this.#since = isRunning ? performance.now() : null;
  }

  // Time that went to the recogniser is none of the trainee's.
  excuse(milliseconds) {
    const lost = Math.floor(Math.max(0, Math.min(milliseconds, this.#read())));
    this.#counted -= lost;
    this.#unheard += lost;
  }

  // What was taken for words was only the room's noise, and held nobody up.
  excuseNothing() {
    this.#counted += this.#unheard;
    this.#unheard = 0;
  }

  lap() {
    const times = { milliseconds: Math.min(Math.round(this.#read()), LONGEST) };
    if (this.#unheard) times.unheard = Math.min(this.#unheard, LONGEST);
    [this.#counted, this.#unheard] = [0, 0];
    this.#since &&= performance.now();
    return times;
  }
}

// All the time between one move and the next, but for a wait on a line that had stalled.
export class TimeAtTheTable {
  #before;
  #sinceMove = startTimer();
  #isStalled = false;

  // `before` is the time since the last move when the page was made, so that a reload buys none.
  constructor(before) {
    this.#before = before;
  }

  stall(isStalled) {
    if (this.#isStalled && !isStalled) this.lap();
    this.#isStalled = isStalled;
  }

  lap() {
    const milliseconds = Math.min(this.#before + this.#sinceMove(), LONGEST);
    [this.#before, this.#sinceMove] = [0, startTimer()];
    return milliseconds;
  }
}
