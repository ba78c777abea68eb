// A stake shown large and cut into piles. It stays while its payout is built.

const proof = document.getElementById("seat-proof");

export function unprove() {
  proof.hidden = true;
}

export function prove(place) {
  const stake = document.querySelector(`#seat-felt [data-target="stake"][data-place="${place}"]`);
  const shown = [...(stake?.querySelectorAll("chip-stack, .cash") ?? [])].map((original) => {
    const copy = original.cloneNode(true);
    if (copy.matches("chip-stack")) {
      for (const name of ["upright", "class"]) copy.removeAttribute(name);
      copy.toggleAttribute("spread", true);
    }
    return copy;
  });
  proof.replaceChildren(...shown);
  proof.ariaLabel = stake?.ariaLabel ?? stake?.textContent ?? "";
  proof.hidden = !shown.length;
}
