// The felt as a gesture meets it: where its places are, and which of them have bets or cards.

import { cardsIn, isClearing, isOpen, onFelt } from "../felt.js";
import { boxOf, gap, nearest } from "./boxes.js";

// A thumb hides what it is dropped on.
const WIDE_OF_THE_MARK = 16;

const placesIn = (element, selector) =>
  [...element.querySelectorAll(selector)].map((each) => ({ element: each, place: each.dataset.place, box: boxOf(each) }));
const handsIn = (element) => placesIn(element, '[data-target="hand"]');
const dealer = () => onFelt(".felt-dealer")[0];
const hasBet = (spot) => [...spot.querySelectorAll(".felt-stake:not(.felt-side, .is-beside)")].some(isOpen);
const spotsWithBets = () => onFelt(".felt-spot").filter(hasBet);

export const feltScrolls = () => Boolean(document.querySelector("#seat-stage:is([data-more-above], [data-more-below])"));

// With the cards that are on their way there.
function cardsDealtTo(element, waiting) {
  const places = handsIn(element).map(({ place }) => place);
  return cardsIn(element).length + waiting.filter(({ move }) => move.verb === "deal" && places.includes(move.place)).length;
}

export function isOpeningDeal(waiting) {
  const lacksCards = (element) => cardsDealtTo(element, waiting) < 2;
  return lacksCards(dealer()) && spotsWithBets().some(lacksCards);
}

export const isPlayedOut = () => isClearing() || dealer().querySelectorAll(".card:not(.back)").length > 1;

// A felt that scrolls has spots above its top and under its rail.
function hiding() {
  const [felt, rail] = [document.getElementById("seat-felt"), onFelt(".felt-base")[0]].map(boxOf);
  return ({ y }) => y < felt.top || y > rail.top;
}

export function tableToDeal(waiting) {
  const own = cardsDealtTo(dealer(), waiting);
  const spots = spotsWithBets().map((element) => ({
    element,
    box: boxOf(element),
    places: handsIn(element),
    isDone: cardsDealtTo(element, waiting) > own,
  }));
  return { spots, dealer: handsIn(dealer()), isHidden: hiding(), rounds: 2 - own };
}

export function tableToSweep(waiting) {
  const isGone = (place) => waiting.some(({ move }) => move.verb === "collect" && move.place === place);
  const spots = onFelt(".felt-spot").map((element) => ({
    element,
    box: boxOf(element),
    places: handsIn(element).filter((hand) => cardsIn(hand.element).length && !isGone(hand.place)),
  }));
  const withCards = spots.filter(({ places }) => places.length).reverse();
  return { spots: withCards, dealer: handsIn(dealer()), isHidden: hiding(), rounds: 1 };
}

// The place of that kind, or of any kind, that something let go at this point is meant for.
export function placeUnder(point, kind) {
  const under = document.elementFromPoint(point.x, point.y);
  const exchange = kind !== "hand" && under?.closest(".felt-exchange");
  if (exchange) return exchange;
  const within = under?.closest(".felt-spot, .felt-dealer");
  const places = within ? placesIn(within, kind ? `[data-target="${kind}"]` : "[data-target]") : [];
  const hand = kind === "stake" && under?.closest('[data-target="hand"]');
  // Chips that land on a hand's cards are for the bet on it, however near a side bet is.
  return (places.find(({ place }) => place === hand?.dataset?.place) ?? nearest(places, point))?.element;
}

// Once the dealer has two cards, the hole card's place is only more of their hand.
export function handToDealUnder(point, waiting) {
  const hand = placeUnder(point, "hand");
  const isDrawn = dealer().contains(hand ?? null) && cardsDealtTo(dealer(), waiting) > 1;
  return isDrawn ? handsIn(dealer())[0].element : hand;
}

// The chips in the dock are the same tray as the one on the felt.
export function trayUnder(point) {
  const [tray] = onFelt(".chip-tray");
  const isOver = (element) => gap(boxOf(element), point) <= WIDE_OF_THE_MARK;
  return isOver(tray) || gap(boxOf(document.getElementById("seat-dock")), point) === 0 ? tray : null;
}

export function discardsUnder(point) {
  return onFelt(".discards").find((rack) => gap(boxOf(rack), point) <= WIDE_OF_THE_MARK);
}
