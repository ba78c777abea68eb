// Cards and chips move as soon as the dealer moves them. They are copies: the server has the last word.

import { arrive, depart, reducedMotion, turnOver } from "../../felt/motion.js";
import { sound } from "../../felt/sounds.js";
import { cardBack, cardsIn, chipStack, isClearing, onFelt, targetAt } from "./felt.js";

const FLIGHT = 200;
const TURN = 120;
const layer = document.getElementById("seat-flights");
// What has been put down and waits for the server's answer, by its move.
const landed = new Map();
// And what has been taken away, which stays faintly until then.
const lifted = new Map();

function lay(element, over, nudge = 0) {
  const [box, origin] = [over.getBoundingClientRect(), layer.getBoundingClientRect()];
  const holder = document.createElement("div");
  holder.style.left = `${box.left + box.width / 2 - origin.left + nudge}px`;
  holder.style.top = `${box.top + box.height / 2 - origin.top}px`;
  const card = over.matches(".card") ? over : onFelt("[data-target] .card")[0];
  if (card) holder.style.setProperty("--card-width", `${card.offsetWidth}px`);
  holder.append(element);
  layer.append(holder);
  return holder;
}

function sweep(elements, destination) {
  if (reducedMotion.matches || !destination) return;
  for (const element of elements) {
    const copy = element.cloneNode(true);
    const holder = lay(copy, element);
    depart(copy, destination, FLIGHT);
    setTimeout(() => holder.remove(), FLIGHT);
  }
}

function takeAway(move, elements, destination) {
  sweep(elements, destination);
  lifted.set(move, [...elements].map((each) => each.animate({ opacity: 0.25 }, { fill: "forwards" })));
}

function putDown(move, element, over, source, nudge) {
  if (!over) return;
  landed.set(move, { place: move.place, holder: lay(element, over, nudge) });
  if (source) arrive(element, source, FLIGHT);
}

// In mid-round a dead hand goes alone. At the end, a spot's hands go together.
function cardsCollectedAt(place) {
  if (!isClearing()) return cardsIn(targetAt(place, "hand"));
  return onFelt(`[data-place^="${place.split(":")[0]}:"] .card`);
}

export function fly(move) {
  const { verb, place, chips } = move;
  const [hand, stake] = [targetAt(place, "hand"), targetAt(place, "stake")];
  const [[shoe], [tray], [discards]] = [".shoe", ".chip-tray", ".discards"].map(onFelt);
  if (verb === "deal") {
    const last = cardsIn(hand).at(-1);
    putDown(move, cardBack(), last ?? hand?.querySelector(".cards") ?? hand, shoe, last ? 10 : 0);
  } else if (verb === "pay") putDown(move, chipStack(chips), stake ?? hand, tray, 10);
  else if (verb === "take") takeAway(move, stake?.querySelectorAll("chip-stack") ?? [], tray);
  else if (verb === "collect") takeAway(move, cardsCollectedAt(place), discards);
  else if (verb === "burn" && shoe) {
    const holder = lay(cardBack(), shoe);
    sweep(holder.children, discards);
    holder.remove();
  }
  if (["deal", "collect", "burn", "reveal", "shuffle"].includes(verb)) sound("card");
  else if (["pay", "take", "give_back"].includes(verb)) sound("chips");
}

// Makes a change to the felt, and turns up the cards that it brings.
export function land(waiting, change) {
  const faces = () => new Map(onFelt('[data-target="hand"]').map((hand) => [hand.dataset.place, cardsIn(hand)]));
  const before = new Map([...faces()].map(([place, cards]) => [place, cards.map((card) => card.className)]));
  change();
  const isWaiting = (move) => waiting.some((input) => input.move === move);
  for (const [move, fadings] of lifted) {
    if (isWaiting(move)) continue;
    lifted.delete(move);
    for (const fading of fadings) fading.cancel();
  }
  const delays = new Map();
  for (const [move, { place, holder }] of landed) {
    if (isWaiting(move)) continue;
    landed.delete(move);
    const [flight] = holder.firstChild.getAnimations();
    const left = flight ? Math.max(0, FLIGHT - flight.currentTime) : 0;
    delays.set(place, left);
    if (left) setTimeout(() => holder.remove(), left);
    else holder.remove();
  }
  for (const [place, cards] of faces()) {
    const fresh = cards.filter((card, index) => card.className !== before.get(place)?.[index]);
    for (const card of fresh) turnUp(card, delays.get(place) ?? 0);
  }
}

function turnUp(card, delay) {
  if (reducedMotion.matches) return;
  const turn = () => card.matches(".back") || turnOver(card, TURN);
  if (delay) card.animate({ opacity: [0, 0] }, delay).onfinish = turn;
  else turn();
}
