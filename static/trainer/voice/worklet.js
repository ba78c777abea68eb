// Runs on the audio thread. Posts the microphone's sound in short frames, at the rate that is asked for.

const { AudioWorkletProcessor, registerProcessor, sampleRate } = globalThis;

class Frames extends AudioWorkletProcessor {
  #step;
  #frame;
  #filled = 0;
  // Where the next sample falls, counted from the last one of the block before.
  #place = 0;
  #last = 0;

  constructor({ processorOptions: { rate, length } }) {
    super();
    this.#step = sampleRate / rate;
    this.#frame = new Float32Array(length);
  }

  process([[block]]) {
    if (!block) return true;
    for (; this.#place < block.length; this.#place += this.#step) {
      const index = Math.floor(this.#place);
      const before = index ? block[index - 1] : this.#last;
      this.#frame[this.#filled] = before + (block[index] - before) * (this.#place - index);
      this.#filled = (this.#filled + 1) % this.#frame.length;
      if (!this.#filled) this.port.postMessage(this.#frame);
    }
    this.#place -= block.length;
    this.#last = block.at(-1);
    return true;
  }
}

registerProcessor("frames", Frames);
