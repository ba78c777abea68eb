// Which places one stroke has crossed, in the order in which it crossed them.
//
// A thumb cuts corners and doubles back. So a spot counts when its middle is crossed, once on each
// way round. One that is only brushed counts if it lies between two that do. The dealer's own place
// is on the way to many others, so it counts where a way round ends.

import { centreOf, distance, gap, nearest } from "./boxes.js";

// However far apart a fast stroke's points are, the line between them is followed in steps of this.
const STEP = 4;
// The share of a spot's width and height that is its middle.
const MIDDLE = 0.68;
const NEAR = 6;
// Anything shorter may be a tap that slipped.
export const SHORTEST = 56;

function isInMiddle(box, point) {
  const { x, y } = centreOf(box);
  return Math.hypot((point.x - x) / box.width, (point.y - y) / box.height) <= MIDDLE / 2;
}

export class Stroke {
  #table;
  #onReach;
  #start;
  #at;
  #isLong = false;
  // How many places it takes to show that the stroke is meant.
  #fewest;
  #reached = [];
  #told = 0;
  #done;
  #last;
  #brushed = new Set();
  #atDealer = null;
  #roundsLeft;

  // The table has `spots` in the order of a way round, each with a `box`, its `places` and whether it
  // `isDone` already; the `dealer`'s places; `isHidden(point)`; and how many `rounds` there can be.
  // A stroke that begins on a spot is given that as `first`.
  constructor(table, start, first, onReach) {
    this.#table = table;
    this.#onReach = onReach;
    [this.#start, this.#at, this.#fewest, this.#roundsLeft] = [start, start, first ? 2 : 1, table.rounds];
    this.#done = new Set(first?.isDone ? [] : table.spots.filter(({ isDone }) => isDone));
    this.#last = [...this.#done].at(-1);
    if (first) this.#reach(first, start);
  }

  get hasMoved() {
    return this.#told > 0;
  }

  moveTo(point) {
    const from = this.#at;
    const steps = Math.ceil(distance(from, point) / STEP);
    for (let step = 1; step <= steps && this.#roundsLeft; step++) {
      const share = step / steps;
      this.#pass({ x: from.x + (point.x - from.x) * share, y: from.y + (point.y - from.y) * share });
    }
    this.#at = point;
    this.#isLong ||= distance(this.#start, point) >= SHORTEST;
    this.#tell();
  }

  // The place that lifting here would reach, if any.
  aim(point) {
    if (!this.#roundsLeft) return null;
    const [own, spot] = [this.#dealerAt(point), this.#spotAt(point)];
    if (own) return own;
    const isNew = spot && (!this.#done.has(spot) || !this.#reached.length);
    if (isNew) return nearest(spot.places, point);
    const hasOvershot = this.#reached.length && this.#table.spots.every((each) => this.#done.has(each));
    return hasOvershot ? this.#atDealer : null;
  }

  lift(point) {
    this.moveTo(point);
    const aimed = this.aim(point);
    if (this.#table.dealer.includes(aimed)) this.#endRound(aimed);
    else if (aimed) this.#arrive(this.#spotAt(point), point);
    this.#tell();
  }

  #dealerAt(point) {
    const own = nearest(this.#table.dealer, point);
    return gap(own.box, point) <= NEAR ? own : null;
  }

  #spotAt(point) {
    const spot = nearest(this.#table.spots, point);
    return spot && gap(spot.box, point) <= NEAR && !this.#table.isHidden(point) ? spot : null;
  }

  #turnOf(spot) {
    return this.#table.spots.indexOf(spot);
  }

  #pass(point) {
    const [own, spot] = [this.#dealerAt(point), this.#spotAt(point)];
    if (own) this.#atDealer = own;
    else if (spot && !isInMiddle(spot.box, point)) this.#brushed.add(spot);
    else if (spot) {
      const goesRoundAgain = this.#atDealer && this.#turnOf(spot) <= this.#turnOf(this.#last);
      if (goesRoundAgain) this.#endRound(this.#table.dealer[0]);
      if (this.#roundsLeft && !this.#done.has(spot)) this.#arrive(spot, point);
    }
  }

  #arrive(spot, point) {
    this.#takeInBrushed(this.#turnOf(spot));
    this.#reach(spot, point);
  }

  #takeInBrushed(before) {
    const between = this.#table.spots.slice(this.#turnOf(this.#last) + 1, before);
    const missed = between.filter((spot) => this.#brushed.has(spot) && !this.#done.has(spot));
    for (const spot of missed) this.#reach(spot, centreOf(spot.box));
  }

  #reach(spot, point) {
    this.#reached.push(nearest(spot.places, point));
    this.#done.add(spot);
    [this.#last, this.#atDealer] = [spot, null];
    this.#brushed.delete(spot);
  }

  #endRound(own) {
    // A card that is carried straight to the dealer is for nobody on the way.
    if (this.#reached.length) this.#takeInBrushed(this.#table.spots.length);
    this.#reached.push(own);
    this.#done.clear();
    this.#brushed.clear();
    [this.#last, this.#atDealer] = [undefined, null];
    this.#roundsLeft -= 1;
  }

  #tell() {
    if (!this.#isLong || this.#reached.length < this.#fewest) return;
    while (this.#told < this.#reached.length) this.#onReach(this.#reached[this.#told++].place);
  }
}
