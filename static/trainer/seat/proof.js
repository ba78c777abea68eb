// A stake shown large and cut into piles. It stays while its payout is built.

import { stacksOf, targetAt } from "./felt.js";

const proof = document.getElementById("seat-proof");

export function unprove() {
  proof.hidden = true;
}

function cutUp(stacks) {
  if (!stacks.length) return [];
  const spread = document.createElement("chip-stack");
  spread.toggleAttribute("spread", true);
  spread.setAttribute("chips", stacks.map((stack) => stack.getAttribute("chips")).join(" "));
  return [spread];
}

function covers(stake) {
  const [over, under] = [proof, stake].map((element) => element.getBoundingClientRect());
  return over.left < under.right && under.left < over.right && over.top < under.bottom && under.top < over.bottom;
}

export function prove(place) {
  const stake = targetAt(place, "stake");
  const cash = [...(stake?.querySelectorAll(".cash") ?? [])].map((notes) => notes.cloneNode(true));
  proof.replaceChildren(...cash, ...cutUp(stacksOf(stake)));
  proof.dataset.name = stake?.dataset.name ?? "";
  proof.ariaLabel = stake?.ariaLabel ?? "";
  proof.hidden = !proof.children.length;
  if (proof.hidden) return;
  proof.classList.remove("is-aside");
  proof.classList.toggle("is-aside", covers(stake));
  document.getElementById("seat-news").textContent = proof.ariaLabel;
}
