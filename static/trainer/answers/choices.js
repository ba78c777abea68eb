// Choosing by key as well as by touch. Each set-up returns what handles the keys.

import { PLACE_KEYS, editByKey, showKey } from "./keys.js";

function number(options) {
  options.forEach((option, place) => showKey(option, PLACE_KEYS[place]));
}

function press(options, key) {
  const option = options[PLACE_KEYS.indexOf(key)];
  option?.click();
  return Boolean(option);
}

export function setUpOptions(form) {
  const options = form.querySelectorAll(".option");
  number(options);
  return (key) => press(options, key);
}

export function setUpOrder(form) {
  const places = [...form.querySelectorAll(".places select")];
  const isEachOnce = Boolean(form.querySelector("[data-each-once]"));
  function showTurns() {
    for (const option of form.querySelectorAll(".option")) {
      const turn = places.findIndex((place) => place.value === option.value) + 1;
      if (turn) option.dataset.turn = turn;
      else delete option.dataset.turn;
    }
  }
  function fill(place, value) {
    if (!place) return;
    place.value = value;
    place.previousElementSibling.textContent = place.selectedOptions[0].textContent;
    if (isEachOnce) showTurns();
  }
  form.addEventListener("click", ({ target }) => {
    const option = target.closest(".option");
    if (option?.dataset.turn) return;
    if (option) fill(places.find((place) => !place.value), option.value);
    else if (target.closest("[data-undoes]")) fill(places.findLast((place) => place.value), "");
    else if (target.closest("[data-clears]")) places.forEach((place) => fill(place, ""));
  });
  const onOptionKey = setUpOptions(form);
  return (key) => onOptionKey(key) || editByKey(form, key);
}

export function setUpItems(form) {
  const items = [...form.querySelectorAll(".item")];
  let current;
  function mark(place) {
    current = Math.max(0, Math.min(items.length, place));
    items.forEach((item, each) => item.classList.toggle("current", each === current));
  }
  mark(0);
  for (const item of items) number(item.querySelectorAll(".option"));
  // A click, not a change, so that giving the same answer again also moves on.
  form.addEventListener("click", ({ target }) => {
    if (target.matches("input")) mark(items.indexOf(target.closest(".item")) + 1);
  });
  return (key) => {
    if (key === "Backspace") mark(current - 1);
    else if (!press(items[current]?.querySelectorAll(".option") ?? [], key)) return false;
    items[current]?.scrollIntoView({ block: "nearest" });
    return true;
  };
}
