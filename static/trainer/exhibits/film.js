// <round-film> shows those of its parts whose data-at and data-until span the current still.
// It plays once it is in sight. For someone who asks for less motion, it waits to be played.

import { reducedMotion } from "../../felt/motion.js";
import { numberedPlace, Stepper } from "../../felt/stepper.js";
import { pause } from "../../felt/timeline.js";
import { controlsWithKey, keyAt } from "../../site/keys.js";

class RoundFilm extends HTMLElement {
  #still = 0;
  #isInSight = false;
  #listening = null;
  #stepper = new Stepper({
    placeOf: (control) => numberedPlace(control, this.#still, 0, this.#captions.length - 1),
    show: (still) => this.#show(still),
    rest: async () => {
      await pause(Number(this.#captions[this.#still].dataset.milliseconds));
      return this.#isInSight && !document.hidden;
    },
    showPlaying: (isPlaying) => {
      this.classList.toggle("playing", isPlaying);
      this.querySelector("[data-does=toggle]").ariaPressed = isPlaying;
    },
  });
  #sight = new IntersectionObserver(
    (entries) => {
      this.#isInSight = entries.at(-1).intersectionRatio >= 0.5;
      this.#stepper.carryOn();
    },
    { threshold: [0, 0.5] },
  );

  connectedCallback() {
    this.#listening = new AbortController();
    const options = { signal: this.#listening.signal };
    const act = (button) => this.#do(button?.dataset.does);
    this.addEventListener("click", ({ target }) => act(target.closest("[data-does]")), options);
    this.#stepper.listenForKeys((event) => this.#buttonFor(event), { ...options, act });
    document.addEventListener("visibilitychange", () => this.#stepper.carryOn(), options);
    this.#sight.observe(this);
    this.#show(this.#still);
    if (reducedMotion.matches) this.#stepper.stop();
    else this.#stepper.play();
  }

  disconnectedCallback() {
    this.#listening.abort();
    this.#sight.disconnect();
    this.#stepper.stop();
  }

  get #captions() {
    return this.querySelectorAll("[data-milliseconds]");
  }

  #buttonFor(event) {
    const isTyping = event.target.matches("input, textarea, select");
    return this.#isInSight && !isTyping && controlsWithKey(this, keyAt(event))[0];
  }

  #do(action) {
    if (action === "replay") this.#stepper.play("first");
    else if (action === "toggle") this.#stepper.toggle();
    else if (action) this.#stepper.press(action === "back" ? "previous" : "next");
  }

  #show(still) {
    this.#still = still;
    for (const part of this.querySelectorAll("[data-at]")) {
      const { at, until = Infinity } = part.dataset;
      part.classList.toggle("showing", Number(at) <= still && still < Number(until));
    }
    const turn = Number(this.#captions[still].dataset.turn);
    for (const [place, spot] of this.querySelectorAll(".film-screen .film-spot").entries()) {
      spot.classList.toggle("in-turn", place + 1 === turn);
    }
    this.querySelector("progress").value = still + 1;
  }
}

customElements.define("round-film", RoundFilm);
