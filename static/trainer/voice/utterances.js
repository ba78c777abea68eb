// Finds where speech starts and ends in a stream of frames, by its level against the room's.

import { framesIn } from "./sound.js";

// A word is known by its vowel, and this much before that holds its first consonants.
const LEAD = framesIn(450);
const TAIL = framesIn(250);
const LEAD_WHEN_JOINED = framesIn(280);
const TAIL_WHEN_JOINED = framesIn(40);
const PAUSE_THAT_ENDS = framesIn(400);
const LONGEST = framesIn(4500);
// A click or a knock dies away at once, where a voice holds its level for this long.
const HELD_TO_START = framesIn(50);
const HELD_TO_GO_ON = framesIn(40);
// Its ring in the room lasts longer, but is this many times fainter than what came just before.
const JUST_BEFORE = framesIn(150);
const FADED = 3;
// Speech that is found this soon after a deaf spell began during it.
const CUT_OFF_WITHIN = HELD_TO_START + framesIn(30);

const ROOM_MEMORY = framesIn(3500);
const ROOM_QUANTILE = 0.25;
const START_OVER_ROOM = 2.8;
const GO_ON_OVER_ROOM = 2;
const FAINTEST = 0.002;
// Voices this much fainter than the speaker's do not keep the clip open.
const FAINTER_THAN_SPEAKER = 12;
// Of a one-pole filter near 1 kHz. Vowels are below that; hisses and chips are above.
const SMOOTHING = 0.33;

class Band {
  #levels = [];
  #peak = 0;

  add(level) {
    this.#levels.push(level);
    if (this.#levels.length > ROOM_MEMORY) this.#levels.shift();
  }

  forgetSpeaker() {
    this.#peak = 0;
  }

  get startsSpeech() {
    return this.#isHeld(HELD_TO_START, JUST_BEFORE, START_OVER_ROOM, FAINTEST);
  }

  get goesOn() {
    const least = Math.max(FAINTEST / 2, this.#peak / FAINTER_THAN_SPEAKER);
    return this.#isHeld(HELD_TO_GO_ON, HELD_TO_GO_ON, GO_ON_OVER_ROOM, least);
  }

  #isHeld(frames, before, overRoom, least) {
    const level = Math.min(...this.#levels.slice(-frames));
    const hasFaded = Math.max(...this.#levels.slice(-before)) > level * FADED;
    if (level < least || hasFaded || level < this.#room * overRoom) return false;
    this.#peak = Math.max(this.#peak, level);
    return true;
  }

  // The gaps between words are enough to find it, and a noise that goes on becomes part of it.
  get #room() {
    return Float32Array.from(this.#levels).sort()[Math.floor(this.#levels.length * ROOM_QUANTILE)];
  }
}

// As one utterance, without most of the pause, at which the recogniser would stop.
export function joined(first, second) {
  const rest = second.frames.slice(Math.max(0, second.lead - LEAD_WHEN_JOINED));
  return [...first.frames.slice(0, TAIL_WHEN_JOINED - TAIL), ...rest];
}

// Each `onStart()` is followed by one `onEnd({frames, lead, gap})`. `frames` is null for what was not caught
// whole, and `lead` is how many of them came before the start was noticed. `gap` is the frames
// from the end of the one before.
export class Utterances {
  #onStart;
  #onEnd;
  #low = new Band();
  #high = new Band();
  #filter = [0, 0];
  #frames = [];
  #lead = 0;
  #gap = Infinity;
  #sinceDeaf = Infinity;
  #isCutOff = false;
  // The frames since the last sound of speech, or null between utterances.
  #quiet = null;

  constructor({ onStart, onEnd }) {
    this.#onStart = onStart;
    this.#onEnd = onEnd;
  }

  add(frame) {
    this.#measure(frame);
    this.#frames.push(frame);
    this.#sinceDeaf += 1;
    if (this.#quiet === null) this.#awaitSpeech();
    else this.#followSpeech();
  }

  // In place of `add`, for a frame that must not be listened to.
  skip() {
    if (this.#quiet !== null) this.#end(null);
    this.#frames = [];
    this.#sinceDeaf = 0;
    this.#gap = Infinity;
  }

  #awaitSpeech() {
    this.#gap += 1;
    if (this.#frames.length > LEAD) this.#frames.shift();
    if (!this.#low.startsSpeech) return;
    this.#quiet = 0;
    this.#lead = this.#frames.length;
    this.#isCutOff = this.#sinceDeaf <= CUT_OFF_WITHIN;
    this.#onStart();
  }

  #followSpeech() {
    const goesOn = [this.#low.goesOn, this.#high.goesOn].includes(true);
    this.#quiet = goesOn ? 0 : this.#quiet + 1;
    if (this.#frames.length > LONGEST) this.#end(null);
    else if (this.#quiet >= PAUSE_THAT_ENDS) this.#end(this.#frames.slice(0, TAIL - PAUSE_THAT_ENDS));
  }

  #end(frames) {
    // The next word may have begun with a hiss in the pause.
    this.#frames = this.#frames.slice(-TAIL);
    this.#quiet = null;
    for (const band of [this.#low, this.#high]) band.forgetSpeaker();
    this.#onEnd({ frames: this.#isCutOff ? null : frames, lead: this.#lead, gap: this.#gap });
    this.#gap = 0;
  }

  #measure(frame) {
    let [once, twice] = this.#filter;
    let [low, high] = [0, 0];
    for (const sample of frame) {
      once += (sample - once) * SMOOTHING;
      twice += (once - twice) * SMOOTHING;
      low += twice ** 2;
      high += (sample - once) ** 2;
    }
    this.#filter = [once, twice];
    this.#low.add(Math.sqrt(low / frame.length));
    this.#high.add(Math.sqrt(high / frame.length));
  }
}
