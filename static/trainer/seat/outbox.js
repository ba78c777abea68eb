// Moves in the order in which they were made. One waits here only while an earlier thing is unsettled:
// words that are still being recognised or graded, or a felt that it must read and that is out of date.

export const isSpoken = ({ move }) => move.verb === "say" || move.spoken;

// Nobody reads "Say it again" and stays their hand in less.
const REACTION = 700;

export class Outbox {
  #queue;
  #send;
  #onChange;
  #held = [];
  #lastClip = null;
  #touchedAt = 0;
  #doubtedAt = null;

  // `send` puts an entry in the queue.
  constructor(queue, send, onChange) {
    this.#queue = queue;
    this.#send = send;
    this.#onChange = onChange;
  }

  // Everything that the felt does not show yet.
  get waiting() {
    return [...this.#queue.waiting, ...this.#held];
  }

  get sinceLastTouch() {
    return performance.now() - this.#touchedAt;
  }

  // An entry is a `move` and its `device`. Its `finish`, if it has one, is called once the felt is up
  // to date, and returns whether the move is to be made.
  add(entry) {
    this.#touchedAt = performance.now();
    this.#held.push({ ...entry, followsDoubt: this.#doubtedAt !== null });
    this.flush();
  }

  // A finger or a key has gone down. A stroke that was under way when words were doubted is not a new touch.
  beginTouch() {
    if (performance.now() - this.#doubtedAt > REACTION) this.#doubtedAt = null;
  }

  // Keeps a turn for words that have begun. Each function that it gives ends the wait.
  awaitWords() {
    const entry = { move: { verb: "say" }, isAwaited: true };
    let settled;
    this.#lastClip = new Promise((resolve) => {
      settled = resolve;
    });
    const settle = (changes) => {
      Object.assign(entry, { isAwaited: false }, changes);
      this.flush();
      settled();
    };
    this.#held.push(entry);
    this.#onChange();
    return {
      make: (heard, ...more) => {
        this.#doubtedAt = null;
        if (this.#held.includes(entry)) this.#held.splice(this.#held.indexOf(entry) + 1, 0, ...more);
        settle(heard);
      },
      drop: () => settle({ move: null }),
      doubt: () => {
        // These were made by someone who thought that they had been understood.
        for (const later of this.#held.slice(this.#held.indexOf(entry) + 1)) later.followsDoubt = true;
        this.#doubtedAt = performance.now();
        settle({ move: null });
      },
    };
  }

  // The table is not the one that they were made at.
  forget() {
    this.#held = [];
  }

  flush() {
    this.#held = this.#held.filter(({ move }) => move);
    while (this.#held.length && !this.#mustWait(this.#held[0])) {
      const { move, device, finish, followsDoubt } = this.#held.shift();
      if (followsDoubt) move.followsDoubt = true;
      if (!finish || finish()) this.#send(move, device);
    }
    this.#onChange();
  }

  #mustWait({ isAwaited, finish }) {
    return isAwaited || this.#queue.waiting.some((input) => finish || isSpoken(input));
  }

  // Resolves once nothing is left to send.
  async send() {
    await this.#lastClip;
    await this.#queue.send();
  }
}
