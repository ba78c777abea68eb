// What {% microphone %} shows: whether it listens, what it heard, and why it does not.

const STILL_SHOWN = 5000;
// Levels at which one more bar of the meter is lit.
const BARS = [0.003, 0.012, 0.05];
const FALL = 0.92;

export class Panel {
  #root;
  #state = "off";
  #level = 0;
  #clearing;
  switch;

  constructor(root) {
    this.#root = root;
    this.switch = root.querySelector("#microphone-switch");
  }

  showState(state, isPressed) {
    this.#state = state;
    this.#root.dataset.state = state;
    this.switch.setAttribute("aria-pressed", isPressed);
    for (const advice of this.#root.querySelectorAll("[data-advice]")) advice.hidden = advice.dataset.advice !== state;
    this.#say(state);
  }

  showLevel(frame, isDeaf) {
    this.#level = isDeaf ? 0 : Math.max(Math.hypot(...frame) / Math.sqrt(frame.length), this.#level * FALL);
    const bars = String(BARS.filter((level) => this.#level > level).length);
    if (this.#root.dataset.bars !== bars) this.#root.dataset.bars = bars;
    this.#root.toggleAttribute("data-deaf", isDeaf);
  }

  showHearing() {
    this.#say("hearing");
  }

  showAnswer({ heard, trouble }, isMoreComing) {
    // Asking again would interrupt someone who has already gone on.
    if (this.#state !== "on" || (!heard && isMoreComing)) return;
    this.#root.querySelector("#microphone-heard").textContent = heard?.replace(/^(\d+)\/(\d+)$/, "$1 or $2") ?? "";
    this.#say(heard ? "heard" : trouble ? "failed" : "doubt");
    this.#clearing = setTimeout(() => this.#say("on"), STILL_SHOWN);
  }

  #say(name) {
    clearTimeout(this.#clearing);
    this.#root.dataset.says = name;
    for (const line of this.#root.querySelectorAll("[data-line]")) line.hidden = line.dataset.line !== name;
  }
}
