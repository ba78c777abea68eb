// Collect stays in hand from spot to spot while the table is cleared, but not in mid-round.
// Which of the two it is shows only on the felt, so presses made ahead of the server may wait for it.

import { isClearing } from "./felt.js";

const collectsSpot = ({ verb, place }) => verb === "collect" && !place.startsWith("0:");

export class Collecting {
  #hand;
  #outbox;
  #heldBack = [];
  isInDoubt = false;

  constructor(hand, outbox) {
    this.#hand = hand;
    this.#outbox = outbox;
  }

  after(move) {
    this.isInDoubt = collectsSpot(move);
    this.catchUp();
  }

  // Whether a press has to wait. Picking something else up ends the doubt.
  holdsBack(place, press) {
    if (this.queueBehind(press)) return true;
    if (!place) this.isInDoubt = false;
    if (this.isInDoubt) this.#heldBack.push(press);
    return this.isInDoubt;
  }

  queueBehind(press) {
    return this.#heldBack.length > 0 && this.#heldBack.push(press) > 0;
  }

  // Collecting a spot's cards neither begins the clearing nor ends it. Returns whether a doubt ended.
  catchUp() {
    if (!this.isInDoubt || !this.#outbox.waiting.every(({ move }) => collectsSpot(move))) return false;
    this.isInDoubt = false;
    if (isClearing()) this.#hand.arm("collect");
    for (const press of this.#heldBack.splice(0)) press();
    return true;
  }
}
