// <round-film> shows those of its parts whose data-frames="first last" include the current frame.
// It plays once it is in sight. For someone who asks for less motion, it waits to be played.

// By position, so that they work with a Japanese input method on. Digits and Enter answer.
const KEYS = { KeyR: "replay", KeyB: "back", KeyP: "toggle", KeyN: "forward" };
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

class RoundFilm extends HTMLElement {
  #frame = 0;
  #timer = null;
  #isInSight = false;
  #isWanted = !prefersStillness.matches;
  #listening = null;
  #sight = new IntersectionObserver(
    (entries) => {
      this.#isInSight = entries.at(-1).intersectionRatio >= 0.5;
      this.#show(this.#frame);
    },
    { threshold: [0, 0.5] },
  );

  connectedCallback() {
    this.#listening = new AbortController();
    const options = { signal: this.#listening.signal };
    this.addEventListener("click", ({ target }) => this.#do(target.closest("[data-does]")?.dataset.does), options);
    document.addEventListener("keydown", (event) => this.#onKey(event), options);
    document.addEventListener("visibilitychange", () => this.#show(this.#frame), options);
    this.#sight.observe(this);
  }

  disconnectedCallback() {
    this.#listening.abort();
    this.#sight.disconnect();
    clearTimeout(this.#timer);
  }

  get #captions() {
    return this.querySelectorAll("[data-milliseconds]");
  }

  #onKey(event) {
    const isForAnother = event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, textarea, select");
    if (!this.#isInSight || isForAnother || !KEYS[event.code]) return;
    event.preventDefault();
    this.#do(KEYS[event.code]);
  }

  #do(action) {
    if (!action) return;
    const last = this.#captions.length - 1;
    const startsOver = action === "replay" || (action === "toggle" && this.#frame === last);
    const move = { back: -1, forward: 1 }[action] ?? 0;
    this.#isWanted = startsOver || (action === "toggle" && !this.#isWanted);
    this.#show(startsOver ? 0 : Math.max(0, Math.min(last, this.#frame + move)));
  }

  #show(frame) {
    const captions = this.#captions;
    const { milliseconds, turn } = captions[frame].dataset;
    this.#frame = frame;
    for (const part of this.querySelectorAll("[data-frames]")) {
      const [first, last] = part.dataset.frames.split(" ").map(Number);
      part.classList.toggle("showing", first <= frame && frame <= last);
    }
    for (const [place, spot] of this.querySelectorAll(".film-screen .film-spot").entries()) {
      spot.classList.toggle("in-turn", place + 1 === Number(turn));
    }
    this.querySelector("progress").value = frame + 1;

    if (frame === captions.length - 1) this.#isWanted = false;
    this.classList.toggle("playing", this.#isWanted);
    this.querySelector("[data-does=toggle]").ariaPressed = this.#isWanted;
    clearTimeout(this.#timer);
    if (this.#isWanted && this.#isInSight && !document.hidden) {
      this.#timer = setTimeout(() => this.#show(frame + 1), Number(milliseconds));
    }
  }
}

customElements.define("round-film", RoundFilm);
