// Drawing the controls: what is in hand, the menu, and those that the advice names.

const seat = document.getElementById("seat");
const dock = document.getElementById("seat-dock");
const menu = document.getElementById("seat-menu");
const opener = dock.querySelector('[data-does="menu"]');
const padSwitch = dock.querySelector('[data-does="pad"]');
const held = document.getElementById("seat-held");
const controls = [dock, menu].flatMap((group) => [...group.querySelectorAll("[data-key]")]);

export const isAutomatic = (work) => seat.dataset.automatic.split(" ").includes(work);

export const controlFor = (does, value) =>
  controls.find(({ dataset }) => dataset.does === does && dataset.value === value);

export const menuIsOpen = () => menu.classList.contains("is-open");

export const controlWithKey = (key) =>
  controls.find((control) => control.dataset.key === key && menu.contains(control) === menuIsOpen());

export function showMenu(isOpen) {
  if (!opener || isOpen === menuIsOpen()) return;
  const hadFocus = menu.contains(document.activeElement);
  menu.classList.toggle("is-open", isOpen);
  opener.setAttribute("aria-expanded", isOpen);
  if (isOpen && document.activeElement === opener) [...menu.children].find((control) => control.offsetParent).focus();
  else if (hadFocus) opener.focus();
}

// The number pad, and with voice the calls, are put away while something else does their work.
function fold(isWanted) {
  const canFold = seat.classList.contains("with-voice") || isAutomatic("totals");
  seat.classList.toggle("can-fold", canFold);
  seat.classList.toggle("is-folded", canFold && !isWanted);
  padSwitch.setAttribute("aria-pressed", isWanted);
  pointAtControls();
}

export const togglePad = () => fold(padSwitch.getAttribute("aria-pressed") === "false");

export function showVoice(isOn) {
  seat.classList.toggle("with-voice", isOn);
  fold(false);
}

// The chips of a payout: so many `times` the bet, stack for stack, and the `rest`.
export function sizedInto(bet, times, rest) {
  const piles = [...bet.map(({ chip, count }) => ({ chip, count: count * times })), ...rest];
  const inTray = controls.filter(({ dataset }) => dataset.does === "chip").map(({ dataset }) => dataset);
  const counted = inTray.map(({ value, most }) => {
    const count = piles.reduce((sum, pile) => sum + (pile.chip === value ? pile.count : 0), 0);
    return { chip: value, count: Math.min(count, Number(most)) };
  });
  return counted.filter(({ count }) => count > 0).reverse();
}

function item(className, ...children) {
  const element = Object.assign(document.createElement("span"), { className });
  element.append(...children);
  return element;
}

const grouped = (count) => BigInt(count).toLocaleString("en");

export function showHand(hand, ...chosen) {
  const { verb, total, times } = hand.held;
  const label = (does, value) => controlFor(does, value).firstElementChild;
  const or = ` ${held.parentElement.dataset.or} `;
  const said = controlFor("type", total)?.firstElementChild.textContent ?? total.replace("/", or);
  const items = [
    verb && item("verb", label("arm", verb).textContent),
    times && item("verb", label("size_in", "").textContent, times > 1 ? ` ×${times}` : ""),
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
  const shown = [...document.querySelectorAll("#seat-advice [data-press]")].filter((press) => press.offsetParent);
  const named = shown.map(({ dataset }) => dataset.press);
  for (const control of controls) {
    control.classList.toggle("is-named", named.includes(`${control.dataset.does}:${control.dataset.value}`));
  }
}
