// Building an amount from the tray. It shows no total: counting is the trainee's job.

import { PLACE_KEYS, editByKey, showKey } from "./keys.js";

export function setUpTray(tray) {
  const built = tray.querySelector(".built");
  const colours = [...tray.querySelectorAll(".tray > [data-value]")];
  const fieldOf = (colour) => colour.querySelector("input");
  const countOf = (colour) => Number(fieldOf(colour).value);
  const history = [];

  function drawPile(colour) {
    const button = Object.assign(document.createElement("button"), { type: "button", tabIndex: -1 });
    const stack = document.createElement("chip-stack");
    stack.toggleAttribute("spread", true);
    stack.setAttribute("chips", `${colour.dataset.value}*${countOf(colour)}`);
    stack.textContent = `${fieldOf(colour).ariaLabel} × ${countOf(colour)}`;
    button.title = built.dataset.label;
    button.append(stack);
    button.addEventListener("click", () => add(colour, -1));
    return button;
  }

  function setCounts(counts) {
    colours.forEach((colour, place) => (fieldOf(colour).value = counts[place] || ""));
    built.replaceChildren(...colours.filter(countOf).reverse().map(drawPile));
  }

  function change(counts) {
    history.push(colours.map(countOf));
    setCounts(counts);
  }

  function add(colour, chips) {
    change(colours.map((each) => countOf(each) + (each === colour ? chips : 0)));
  }

  colours.forEach((colour, place) => showKey(colour.querySelector("button"), PLACE_KEYS[place]));
  tray.addEventListener("click", ({ target }) => {
    const adding = target.closest("[data-adds]");
    if (adding) add(adding.parentElement, Number(adding.dataset.adds));
    else if (target.closest("[data-undoes]")) setCounts(history.pop() ?? []);
    else if (target.closest("[data-clears]")) change([]);
  });

  return (key, { shiftKey }) => {
    const button = colours[PLACE_KEYS.indexOf(key)]?.querySelectorAll("[data-adds]")[shiftKey ? 1 : 0];
    button?.click();
    return Boolean(button) || editByKey(tray, key);
  };
}
