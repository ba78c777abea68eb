// Hands-free listening, for a page that has {% microphone %} outside any part that it replaces.

import { preference, setPreference } from "../../felt/preferences.js";
import { openDialog } from "../../site/dialogs.js";
import { capture } from "./capture.js";
import { Hearing } from "./hearing.js";
import { Panel } from "./panel.js";
import { browserIsSpeaking, traineesTurn } from "./turns.js";
import { Utterances } from "./utterances.js";

// After this many clips running that the server could not take, the keypad is the better way.
const MOST_FAILURES = 2;
// Longer than any utterance. Without this, sound that stopped coming would hold up touches for good.
const STALLED = 7000;

class Microphone {
  #page;
  #panel;
  #hearing;
  #utterances = null;
  #stop = null;
  #isWanted = preference("microphone") === true;
  #isOn = false;
  #startedAt = 0;
  #endTurn = null;
  #watchdog;
  #unanswered = 0;
  #answeredAt = 0;
  #failures = 0;
  // Why this page can never listen, if it cannot.
  #bar;

  constructor(root, page) {
    this.#page = page;
    this.#panel = new Panel(root);
    this.#hearing = new Hearing(root.dataset);
    this.#bar = "missing" in root.dataset ? "missing" : !isSecureContext && "insecure";
    this.#panel.switch.addEventListener("click", () => this.#toggle());
    document.addEventListener("visibilitychange", () => this.#follow());
    this.#follow();
  }

  #toggle() {
    if (this.#bar) return openDialog("voice-about");
    this.#isWanted = !this.#stop;
    setPreference("microphone", this.#isWanted);
    this.#follow();
  }

  #follow() {
    if (this.#bar || !this.#isWanted || document.hidden) this.#close(this.#bar || "off");
    else if (!this.#stop) this.#open();
  }

  #open() {
    this.#stop = new AbortController();
    this.#failures = 0;
    this.#utterances = new Utterances({ onStart: () => this.#start(), onEnd: (sound) => this.#end(sound) });
    this.#become("starting");
    this.#hearing.wake();
    capture({
      stop: this.#stop.signal,
      onFrame: (frame) => this.#take(frame),
      onState: (state) => (["on", "asleep"].includes(state) ? this.#become(state) : this.#giveUp(state)),
    });
  }

  #close(state) {
    this.#stop?.abort();
    this.#stop = null;
    this.#become(state);
  }

  // The stored choice stands, so the next page tries again.
  #giveUp(trouble) {
    this.#isWanted = false;
    this.#close(trouble);
  }

  #become(state) {
    const wasOn = this.#isOn;
    this.#isOn = state === "on";
    if (wasOn && !this.#isOn) this.#utterances.skip();
    this.#panel.showState(state, Boolean(this.#stop));
    if (this.#isOn !== wasOn) this.#page.onSwitch?.(this.#isOn);
  }

  #take(frame) {
    const isDeaf = browserIsSpeaking();
    this.#panel.showLevel(frame, isDeaf);
    if (isDeaf) this.#utterances.skip();
    else if (this.#isOn) this.#utterances.add(frame);
  }

  #start() {
    this.#startedAt = performance.now();
    this.#endTurn = traineesTurn();
    this.#watchdog = setTimeout(() => this.#utterances.skip(), STALLED);
    this.#unanswered += 1;
    this.#hearing.expect();
    this.#panel.showHearing();
    this.#page.onStart?.();
  }

  async #end(sound) {
    const clip = { ...sound, startedAt: this.#startedAt, endedAt: performance.now() };
    clearTimeout(this.#watchdog);
    this.#endTurn();
    const answer = await this.#hearing.hear(clip);
    // Clips overlap their neighbours' waits, and no moment may be counted as lost twice.
    const since = Math.max(clip.startedAt, this.#answeredAt);
    this.#answeredAt = performance.now();
    this.#unanswered -= 1;
    this.#failures = answer.trouble ? this.#failures + 1 : 0;
    this.#panel.showAnswer(answer, this.#unanswered > 0);
    if (this.#stop && (answer.trouble === "missing" || this.#failures >= MOST_FAILURES)) this.#giveUp(answer.trouble);
    if (answer.heard) this.#page.onHeard?.(answer, Math.round(this.#answeredAt - Math.max(since, clip.endedAt)));
    else this.#page.onDoubt?.(Math.round(this.#answeredAt - since));
  }
}

// `page` has any of onSwitch(isOn), onStart(), onHeard(answer, milliseconds waited) and
// onDoubt(milliseconds lost). It starts as off.
// Each onStart is followed by one onHeard or onDoubt, in order, even after it is switched off.
export function listen(page) {
  const root = document.getElementById("microphone");
  if (root) new Microphone(root, page);
}
