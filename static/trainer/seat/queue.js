// Numbered moves on their way to the server: in order, one batch at a time, and none lost.
// They go by the socket if there is one and it is up. Otherwise, and after any trouble, they are posted.

import { ask, isWorthRetrying, pauseAfter, TOLD_AFTER } from "../../site/sending.js";
import { Line } from "./line.js";

const MOST_IN_A_BATCH = 200;

export class Queue {
  #url;
  #token;
  #line;
  #applied;
  #onAnswer;
  #onTrouble;
  #wantsFrame = false;
  #sending = null;
  // Whether the server may already have some of what is waiting.
  #isRetry;
  waiting;

  constructor({ inputsUrl, csrfToken, sequence, socket }, onAnswer, onTrouble) {
    this.#url = inputsUrl;
    this.#token = csrfToken;
    this.#line = socket ? new Line(socket) : null;
    this.#applied = Number(sequence);
    this.#onAnswer = onAnswer;
    this.#onTrouble = onTrouble;
    this.waiting = this.#recall().filter((input) => input.sequence > this.#applied);
    this.#isRetry = this.waiting.length > 0;
    this.#keep();
  }

  add(input) {
    const numbered = { ...input, sequence: (this.waiting.at(-1)?.sequence ?? this.#applied) + 1 };
    this.waiting.push(numbered);
    this.#keep();
    this.send();
    return numbered;
  }

  refresh() {
    this.#wantsFrame = true;
    return this.send();
  }

  // Resolves once nothing is left to send.
  send() {
    if (!this.#sending && this.#hasWork) this.#sending = this.#drain();
    return this.#sending ?? Promise.resolve();
  }

  get #hasWork() {
    return this.#wantsFrame || this.waiting.length > 0;
  }

  async #drain() {
    try {
      for (let failures = 0; this.#hasWork; ) {
        this.#wantsFrame = false;
        const answer = await this.#deliver(this.waiting.slice(0, MOST_IN_A_BATCH), failures);
        this.#isRetry = typeof answer === "string";
        if (this.#isRetry) {
          this.#onTrouble(answer);
          if (answer === "refused") return;
          this.#wantsFrame = true;
          await pauseAfter(failures++);
        } else {
          failures = 0;
          this.#accept(answer);
        }
      }
    } finally {
      this.#sending = null;
    }
  }

  // The answer, or the name of the trouble.
  async #deliver(inputs, failures) {
    const telling = failures ? null : setTimeout(() => this.#onTrouble("slow"), TOLD_AFTER);
    const answer = (await this.#askBySocket(inputs)) ?? (await this.#post(inputs, failures));
    clearTimeout(telling);
    return typeof answer === "string" ? answer : { ...answer, sent: inputs.at(-1)?.sequence ?? this.#applied };
  }

  async #askBySocket(inputs) {
    const message = JSON.stringify({ inputs, after: inputs.length ? this.#applied : null });
    if (this.#isRetry || !this.#line?.canCarry(message)) return null;
    const answer = await this.#line.ask(message);
    this.#isRetry = !answer;
    return answer;
  }

  async #post(inputs, failures) {
    const url = new URL(this.#url, location);
    if (inputs.length && !this.#isRetry) url.searchParams.set("after", this.#applied);
    const request = {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": this.#token },
      body: JSON.stringify({ inputs }),
      redirect: "manual",
    };
    const reply = await ask(url, request, failures);
    if (isWorthRetrying(reply)) return "offline";
    // Sending it again, even after a reload, would only be refused again.
    if (reply.response.status === 400) this.#keep([]);
    if (!reply.response.ok) return "refused";
    try {
      return JSON.parse(reply.text);
    } catch {
      // A wireless network's sign-in page has answered in the server's place.
      return "offline";
    }
  }

  #accept(answer) {
    const isOutOfStep = answer.isStale || answer.sequence !== answer.sent;
    const hasLostMoves = isOutOfStep && this.waiting.length > 0 && !answer.goTo;
    this.#applied = answer.sequence;
    const isOver = isOutOfStep || answer.goTo;
    this.#keep(isOver ? [] : this.waiting.filter((input) => input.sequence > answer.sequence));
    this.#onTrouble(hasLostMoves ? "stale" : null);
    this.#onAnswer(answer);
  }

  #keep(waiting = this.waiting) {
    this.waiting = waiting;
    try {
      if (waiting.length) sessionStorage.setItem(this.#url, JSON.stringify(waiting));
      else sessionStorage.removeItem(this.#url);
    } catch {
      // Storage is blocked, so only a reload can lose a move.
    }
  }

  #recall() {
    try {
      return JSON.parse(sessionStorage.getItem(this.#url)) ?? [];
    } catch {
      return [];
    }
  }
}
