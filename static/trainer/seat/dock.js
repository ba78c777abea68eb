// Drawing the controls: what is in hand, the menu, and those that the advice names.

const dock = document.getElementById("seat-dock");
const menu = document.getElementById("seat-menu");
const opener = dock.querySelector('[data-does="menu"]');
const held = document.getElementById("seat-held");
const controls = [dock, menu].flatMap((group) => [...group.querySelectorAll("[data-key]")]);

export const controlFor = (does, value) =>
  controls.find(({ dataset }) => dataset.does === does && dataset.value === value);

export const menuIsOpen = () => menu.classList.contains("is-open");

export const controlWithKey = (key) =>
  controls.find((control) => control.dataset.key === key && menu.contains(control) === menuIsOpen());

export function showMenu(isOpen) {
  if (isOpen === menuIsOpen()) return;
  const hadFocus = menu.contains(document.activeElement);
  menu.classList.toggle("is-open", isOpen);
  opener.setAttribute("aria-expanded", isOpen);
  if (isOpen && document.activeElement === opener) menu.firstElementChild.focus();
  else if (hadFocus) opener.focus();
}

function item(className, ...children) {
  const element = Object.assign(document.createElement("span"), { className });
  element.append(...children);
  return element;
}

const grouped = (count) => BigInt(count).toLocaleString("en");

export function showHand(hand, ...chosen) {
  const { verb, total } = hand.held;
  const label = (does, value) => controlFor(does, value).firstElementChild;
  const or = ` ${label("type", "/").textContent} `;
  const said = controlFor("type", total)?.firstElementChild.textContent ?? total.replace("/", or);
  const items = [
    verb && item("verb", label("arm", verb).textContent),
    ...hand.piles.map(({ chip, count }) => item("pile", label("chip", chip).cloneNode(true), `×${grouped(count)}`)),
    total && (hand.holdsCount ? item("count", `${grouped(total)} ×`) : item("total", said)),
    ...chosen.map((part) => part && item("part", part.textContent)),
  ];
  held.replaceChildren(...items.filter(Boolean));
  for (const control of controls.filter(({ dataset }) => dataset.does === "arm")) {
    control.setAttribute("aria-pressed", control.dataset.value === verb && !total);
  }
}

export function pointAtControls() {
  const named = [...document.querySelectorAll("#seat-advice [data-press]")].map(({ dataset }) => dataset.press);
  for (const control of controls) {
    control.classList.toggle("is-named", named.includes(`${control.dataset.does}:${control.dataset.value}`));
  }
}
