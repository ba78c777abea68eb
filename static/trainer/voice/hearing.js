// Clips on their way to the server, one at a time, so that the answers keep their order.

import { ask } from "../../site/sending.js";
import { FRAME_LENGTH, framesIn, wavOf } from "./sound.js";
import { joined } from "./utterances.js";

// From the end of one clip to the start of the next.
const HESITATION = framesIn(1200);
const LONGEST_JOINED = framesIn(4500);

// How much longer a total that could be the start of a soft one waits for its "or".
const WAIT_FOR_OR = 600;

const LOW_HALF = /^([1-9]|1[01])$/;
const HIGH_HALF = /^(1[1-9]|2[01])$/;
const NOTHING = { heard: null };

function toCome() {
  const clip = {};
  clip.begun = new Promise((begin) => Object.assign(clip, { begin }));
  clip.ended = new Promise((end) => Object.assign(clip, { end }));
  return clip;
}

export class Hearing {
  #url;
  #token;
  #patience;
  #last = Promise.resolve();
  #doubted = null;
  #coming = toCome();

  constructor({ url, csrfToken, patienceSeconds }) {
    this.#url = url;
    this.#token = csrfToken;
    this.#patience = 1000 * patienceSeconds;
  }

  // A server that has not listened for a while takes seconds to load its model.
  wake() {
    const silence = Array(framesIn(300)).fill(new Float32Array(FRAME_LENGTH));
    return this.#post(silence, performance.now() + this.#patience);
  }

  // Speech has begun, and `hear` will get its clip.
  expect() {
    this.#coming.begin(true);
  }

  // Resolves to the server's answer. It has `heard` unless it is doubt, which may name a `trouble`.
  hear(clip) {
    const next = toCome();
    this.#coming.end(clip);
    this.#coming = next;
    const answer = this.#last.then(() => this.#answerTo(clip, next));
    this.#last = answer;
    return answer;
  }

  async #answerTo(clip, next) {
    const before = this.#doubted;
    this.#doubted = null;
    if (!clip.frames) return NOTHING;
    const deadline = clip.endedAt + this.#patience;
    // "Seven or … seventeen" may come as two clips, and the second alone would be a wrong total.
    const mayGoOn = before && clip.gap < HESITATION;
    if (mayGoOn) {
      const both = joined(before, clip);
      const whole = both.length > LONGEST_JOINED ? NOTHING : await this.#post(both, deadline);
      if (whole.trouble || whole.total?.includes("/")) return whole;
    }
    let answer = await this.#post(clip.frames, deadline);
    if (LOW_HALF.test(answer.total) && (await this.#mayBeUnfinished(clip, next))) answer = NOTHING;
    if (!answer.heard) this.#doubted = clip;
    return mayGoOn && HIGH_HALF.test(answer.total) ? NOTHING : answer;
  }

  // In "seven … or seventeen", what follows means nothing alone.
  async #mayBeUnfinished(clip, next) {
    const silence = new Promise((over) => setTimeout(over, clip.endedAt + WAIT_FOR_OR - performance.now()));
    if (!(await Promise.race([next.begun, silence]))) return false;
    const { frames, gap, endedAt } = await next.ended;
    return frames && gap < HESITATION && !(await this.#post(frames, endedAt + this.#patience)).heard;
  }

  async #post(frames, deadline) {
    const patience = deadline - performance.now();
    if (patience <= 0) return { trouble: "busy" };
    const request = {
      method: "POST",
      headers: { "X-CSRFToken": this.#token },
      body: wavOf(frames),
      redirect: "manual",
    };
    const late = new Promise((giveUp) => setTimeout(giveUp, patience));
    const reply = await Promise.race([ask(this.#url, request), late]);
    if (reply?.response.status === 413) return NOTHING;
    try {
      const answer = JSON.parse(reply.text);
      if (reply.response.ok || ["missing", "busy"].includes(answer.trouble)) return answer;
    } catch {
      // There was no reply, or it was a page, such as a proxy's or the one for signing in.
    }
    return { trouble: "unanswered" };
  }
}
