// A stake shown large and cut into piles. It stays while its payout is built.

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

export function prove(place) {
  const stake = document.querySelector(`#seat-felt [data-target="stake"][data-place="${place}"]`);
  const within = (selector) => [...(stake?.querySelectorAll(selector) ?? [])];
  const cash = within(".cash").map((notes) => notes.cloneNode(true));
  proof.replaceChildren(...cash, ...cutUp(within("chip-stack:not(.felt-payout)")));
  proof.ariaLabel = stake?.ariaLabel ?? "";
  proof.hidden = !proof.children.length;
  if (!proof.hidden) document.getElementById("seat-news").textContent = proof.ariaLabel;
}
