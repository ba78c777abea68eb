// What a drag means. That goes by where it began and what anyone can see, and never by what is due.
//
// A gesture has `carries(target)` to show under the finger, `aim(point)` for the element that it would
// be let go on, `drop(target, point)`, and may have `moveTo(point)`.

import { isAutomatic, menuIsOpen, sizedInto } from "../dock.js";
import { cardBack, cardsIn, chipStack, chipsAt, isOpen } from "../felt.js";
import { Stroke } from "./stroke.js";
import {
  discardsUnder,
  feltScrolls,
  handToDealUnder,
  isOpeningDeal,
  isPlayedOut,
  placeUnder,
  tableToDeal,
  tableToSweep,
  trayUnder,
} from "./table.js";

const SIZE_IN = { does: "size_in" };

// `seat` has the `hand`, what is `waiting`, and `press` and `makeAt` for this device.
export function gestureFrom(element, start, seat, device) {
  const control = element.closest(".seat-dock [data-does]");
  if (control) return fromControl(control, seat);
  if (menuIsOpen()) return null;
  if (element.closest(".chip-tray")) return sizingIn(seat);
  if (element.closest(".shoe")) return isAutomatic("dealing") ? null : fromShoe(start, seat);
  const spot = element.closest(".felt-spot");
  // There a finger is scrolling.
  if (!spot || (device === "touch" && feltScrolls())) return null;
  return fromSpot(spot, element.closest("[data-target]"), start, seat);
}

function fromControl(control, seat) {
  const { does } = control.dataset;
  if (does === "menu") return choosing(control, seat);
  if (does === "size_in") return sizingIn(seat);
  if (does === "chip") return fromChip(control, seat);
  return ["type", "arm"].includes(does) ? sliding(control, seat) : null;
}

function fromShoe(start, seat) {
  if (isOpeningDeal(seat.waiting)) return stroking("deal", tableToDeal(seat.waiting), start, null, seat);
  return {
    carries: cardBack,
    aim: (point) => handToDealUnder(point, seat.waiting),
    drop: (hand) => hand && seat.makeAt("deal", hand.dataset.place),
  };
}

function fromSpot(spot, target, start, seat) {
  const [handlesCards, isCollecting] = [!isAutomatic("dealing"), seat.hand.held.verb === "collect"];
  const firstOf = (table) => table.spots.find(({ element }) => element === spot);
  if (handlesCards && isOpeningDeal(seat.waiting)) {
    const table = tableToDeal(seat.waiting);
    return seat.hand.isEmpty && firstOf(table) ? stroking("deal", table, start, firstOf(table), seat) : null;
  }
  if (target?.dataset.target === "stake" && isOpen(target) && !isCollecting) return taking(target, seat);
  const table = tableToSweep(seat.waiting);
  if (!handlesCards || !firstOf(table) || !(seat.hand.isEmpty || isCollecting)) return null;
  const hand = placeUnder(start, "hand");
  const alone = discarding(hand, seat);
  if (!isPlayedOut() && !isCollecting) return cardsIn(hand).length ? alone : null;
  return stroking("collect", table, start, firstOf(table), seat, alone);
}

// `otherwise` is what it is if it reaches no second place.
function stroking(verb, table, start, first, seat, otherwise) {
  const stroke = new Stroke(table, start, first, (place) => seat.makeAt(verb, place));
  const instead = (point) => (stroke.hasMoved ? null : otherwise?.aim(point));
  return {
    carries: cardBack,
    moveTo: (point) => stroke.moveTo(point),
    aim: (point) => instead(point) ?? stroke.aim(point)?.element,
    drop: (target, point) => (instead(point) ? otherwise.drop(target) : stroke.lift(point)),
  };
}

function discarding(hand, seat) {
  const { place } = hand.dataset;
  return { carries: cardBack, aim: discardsUnder, drop: (rack) => rack && seat.makeAt("collect", place) };
}

function taking(stake, seat) {
  const [pressed, chips] = [{ ...stake.dataset }, chipsAt(stake.dataset.place)];
  return {
    carries: () => chipStack(seat.hand.piles.length ? seat.hand.piles : chips),
    aim: trayUnder,
    drop: (tray) => tray && seat.press({ does: "arm", value: "take" }, pressed),
  };
}

function betUnder(point) {
  const stake = placeUnder(point, "stake");
  return stake && chipsAt(stake.dataset.place).length ? stake : null;
}

function sizingIn(seat) {
  return {
    carries(stake) {
      if (!stake) return document.querySelector('[data-does="size_in"] > span').cloneNode(true);
      const { times, total } = seat.hand.held;
      return chipStack(sizedInto(chipsAt(stake.dataset.place), times + (Number(total) || 1), seat.hand.piles));
    },
    aim: betUnder,
    drop: (stake) => stake && seat.press(SIZE_IN, stake.dataset),
  };
}

// With nothing else in hand, a colour that the bet has is sized into it. Any other chip is just itself.
function fromChip(control, seat) {
  const [sized, alone] = [sizingIn(seat), sliding(control, seat)];
  const isInBet = (stake) => chipsAt(stake.dataset.place).some(({ chip }) => chip === control.dataset.value);
  const wayTo = (stake) => (stake && seat.hand.isEmpty && isInBet(stake) ? sized : alone);
  return {
    carries: (stake) => wayTo(stake).carries(stake),
    aim: (point) => placeUnder(point, "stake"),
    drop: (stake) => wayTo(stake).drop(stake),
  };
}

// The last thing that is picked up can be slid to its place, in one touch instead of two.
function sliding(control, seat) {
  return {
    carries: () => control.firstElementChild.cloneNode(true),
    aim: (point) => placeUnder(point),
    drop: (target) => target && seat.press(control.dataset, target.dataset),
  };
}

function choosing(opener, seat) {
  return {
    moveTo: () => menuIsOpen() || seat.press(opener.dataset),
    carries: () => null,
    aim: ({ x, y }) => document.elementFromPoint(x, y)?.closest("#seat-menu [data-does]"),
    drop: (control) => control && seat.press(control.dataset),
  };
}
