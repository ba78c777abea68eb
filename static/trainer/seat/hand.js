// What the dealer is holding. It shows no sum of the chips: counting is the trainee's job.

const BLACKJACK = "blackjack";
const WITH_CHIPS = ["take", "give_back", "ask_for_more"];
const TOTAL_SO_FAR = /^\d{1,2}(\/\d{0,2})?$/;
// Too long for a total, so it can only be a number of chips.
const COUNT = /^\d{3,}$/;
const MOST_DIGITS = 16;
// `times` is how often the bet that is tapped is to be matched, stack for stack.
const EMPTY = { verb: "", total: "", chips: {}, times: 0 };
const MOST_TIMES = 99;

export class Hand {
  #states = [];

  get held() {
    return this.#states.at(-1) ?? EMPTY;
  }

  get isEmpty() {
    return this.held === EMPTY;
  }

  get holdsCount() {
    return COUNT.test(this.held.total);
  }

  #change(changes) {
    this.#states.push({ ...this.held, ...changes });
  }

  // A sign that cannot go on with the total begins a new one.
  type(sign) {
    const fits = (typed) => typed === BLACKJACK || TOTAL_SO_FAR.test(typed) || COUNT.test(typed);
    const total = [this.held.total + sign, sign].find(fits);
    if (total?.length <= MOST_DIGITS) this.#change({ total });
  }

  // A number typed just before says how many.
  addChips(value, each, most) {
    const { verb, total, chips } = this.held;
    const count = Math.min(most, (chips[value] ?? 0) + each * (Number(total) || 1));
    this.#change({ verb: WITH_CHIPS.includes(verb) ? verb : "", total: "", chips: { ...chips, [value]: count } });
  }

  sizeIn() {
    const { total, times } = this.held;
    this.#change({ verb: "", total: "", times: Math.min(MOST_TIMES, times + (Number(total) || 1)) });
  }

  arm(verb) {
    this.#change({ verb, total: "", times: 0, chips: WITH_CHIPS.includes(verb) ? this.held.chips : {} });
  }

  undo() {
    this.#states.pop();
  }

  empty() {
    this.#states = [];
  }

  get piles() {
    const piles = Object.entries(this.held.chips).map(([chip, count]) => ({ chip, count }));
    return piles.sort((one, other) => other.chip - one.chip);
  }

  // The move that it makes at a place. A count with no chip after it makes none.
  // A payout's `chips` are those picked by hand, without any that are sized in.
  putDown(place) {
    const [{ verb, total, times }, chips, holdsCount] = [this.held, this.piles, this.holdsCount];
    this.empty();
    if (holdsCount) return null;
    if (total) return { verb: "announce", place, words: total.replace(/\/$/, "") };
    return { verb: verb || (chips.length || times ? "pay" : "deal"), place, chips };
  }
}
