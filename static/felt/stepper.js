// Goes through a replay or a film: one press at a time, or playing by itself.

import { isForBrowser } from "../site/keys.js";

export class Stepper {
  #reel;
  #presses = [];
  // Each rest outdates those before it, which may not have ended.
  #rests = 0;
  #isPlaying = false;

  // The reel is what is stepped through. It has:
  //   placeOf(control)  where a control leads from what is on screen, or undefined for nowhere
  //   show(place)       puts that on screen, and returns or resolves to false if it could not
  // One that plays has the controls "first" and "next", and also:
  //   rest()            resolves to whether to go on, once what is on screen has had its time
  //   showPlaying(isPlaying)
  constructor(reel) {
    this.#reel = reel;
  }

  press(control) {
    this.stop();
    this.#take(control);
  }

  // It starts with that control, or else with a rest on what is on screen.
  play(control) {
    this.#setPlaying(true);
    if (control) this.#take(control);
    else this.carryOn();
  }

  stop() {
    this.#setPlaying(false);
  }

  toggle(control) {
    if (this.#isPlaying) this.stop();
    else this.play(this.#isAtEnd ? "first" : control);
  }

  // Also for a reel whose last rest said to stay, once it can go on.
  async carryOn() {
    const rest = ++this.#rests;
    if (!this.#isPlaying || this.#presses.length) return;
    if (this.#isAtEnd) this.stop();
    else if ((await this.#reel.rest()) && rest === this.#rests) this.#take("next");
  }

  // `buttonFor` finds the button, if any, that a key's event stands for. Its id is its control.
  listenForKeys(buttonFor, { act = ({ id }) => this.press(id), signal } = {}) {
    const onKey = (event) => {
      const button = !isForBrowser(event) && buttonFor(event);
      if (!button) return;
      event.preventDefault();
      // A key that is held down must stop the steps when it is let go.
      if (!(event.repeat && this.#presses.length)) act(button);
    };
    document.addEventListener("keydown", onKey, { signal });
  }

  get #isAtEnd() {
    return this.#reel.placeOf("next") === undefined;
  }

  #setPlaying(isPlaying) {
    this.#rests += 1;
    this.#isPlaying = isPlaying;
    this.#reel.showPlaying?.(isPlaying);
  }

  // A control is looked up when its turn comes, so five quick presses go five steps on.
  async #take(control) {
    if (this.#presses.push(control) > 1) return;
    try {
      while (this.#presses.length) {
        const place = this.#reel.placeOf(this.#presses[0]);
        if (place !== undefined && (await this.#reel.show(place)) === false) return this.stop();
        this.#presses.shift();
      }
    } finally {
      this.#presses = [];
    }
    this.carryOn();
  }
}

// For a reel whose places are numbered. A control is a name, or the number that it leads to.
export function numberedPlace(control, shown, first, last) {
  const place = { first, previous: shown - 1, next: shown + 1, last }[control] ?? control;
  return first <= place && place <= last && place !== shown ? place : undefined;
}
