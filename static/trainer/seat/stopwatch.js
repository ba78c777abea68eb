// How long the screen was in use between one move and the next.

export class Stopwatch {
  #counted = 0;
  #since = performance.now();

  #read() {
    return this.#counted + (this.#since === null ? 0 : performance.now() - this.#since);
  }

  run(isRunning) {
    this.#counted = this.#read();
    this.#since = isRunning ? performance.now() : null;
  }

  lap() {
    const milliseconds = Math.min(Math.round(this.#read()), 2 ** 31 - 1);
    this.#counted = 0;
    this.#since &&= performance.now();
    return milliseconds;
  }
}
