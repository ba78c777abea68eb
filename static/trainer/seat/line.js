// The seat's socket, which carries one batch of moves at a time and brings back its answer.

import { PATIENCE } from "../../site/sending.js";
import { stayConnected } from "../../site/socket.js";

// The server's limit. Moves are written in ASCII.
const LONGEST_MESSAGE = 4096;

export class Line {
  #socket;
  #isUp = false;
  #lines = [];
  #settle = null;

  constructor(path) {
    this.#socket = stayConnected(path, {
      onFrame: (text) => this.#hear(JSON.parse(text)),
      onLine: (isUp) => {
        this.#isUp = isUp;
        if (!isUp) this.#settle?.(null);
      },
    });
  }

  canCarry(message) {
    return this.#isUp && message.length <= LONGEST_MESSAGE;
  }

  // The answer, or null if the line is lost first. The server may then have had the message.
  ask(message) {
    return new Promise((resolve) => {
      const givingUp = setTimeout(this.#socket.startAnew, PATIENCE);
      this.#settle = (answer) => {
        clearTimeout(givingUp);
        this.#settle = null;
        resolve(answer);
      };
      this.#socket.send(message);
    });
  }

  // A number stands for that line of the frame before.
  #hear({ lines, ...answer }) {
    this.#lines = lines.map((line) => (typeof line === "number" ? this.#lines[line] : line));
    this.#settle?.({ ...answer, html: this.#lines.join("\n") });
  }
}
