// Clips on their way to the server, one at a time, so that the answers keep their order.

import { ask } from "../../site/sending.js";
import { FRAME_LENGTH, framesIn, wavOf } from "./sound.js";
import { joined } from "./utterances.js";

// From the end of one clip to the start of the next.
const HESITATION = framesIn(1200);
const LONGEST_JOINED = framesIn(4500);

const HIGH_HALF = /^(1[1-9]|2[01])$/;
const NOTHING = { heard: null };

export class Hearing {
  #url;
  #token;
  #patience;
  #last = Promise.resolve();
  #doubted = null;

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

  // Resolves to the server's answer. It has `heard` unless it is doubt, which may name a `trouble`.
  hear(clip) {
    const answer = this.#last.then(() => this.#answerTo(clip));
    this.#last = answer;
    return answer;
  }

  async #answerTo(clip) {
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
    const answer = await this.#post(clip.frames, deadline);
    if (!answer.heard) this.#doubted = clip;
    return mayGoOn && HIGH_HALF.test(answer.total) ? NOTHING : answer;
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
