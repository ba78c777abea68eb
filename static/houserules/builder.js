// Adds, removes and moves the bets, lines and conditions of the side-bet builder, by copying the
// page's blanks. A field's name says where it belongs ("bets-2-5-pays"), and the server takes the
// fields that it is sent in the order of those numbers. All figures and faults are the server's.

const builder = document.querySelector(".builder");
const form = builder.closest("form");
const bets = builder.querySelector(".built-bets");
const NAMING = ["name", "id", "for", "data-slot", "aria-labelledby", "aria-describedby"];
const EXCLUDES = { ranks: "of_a_kind", of_a_kind: "ranks" };
const removedFor = new WeakMap();

const all = (within, selector) => [...within.querySelectorAll(selector)];
const blank = (name) => builder.querySelector(`[data-blank="${name}"]`).content.cloneNode(true);
const numberOf = (slot) => Number(slot.split("-").at(-1));

function rename(element, from, to) {
  const slot = new RegExp(`${from}(?!\\d)`, "g");
  for (const each of [element, ...all(element, "*")]) {
    for (const attribute of NAMING.filter((name) => each.hasAttribute(name))) {
      each.setAttribute(attribute, each.getAttribute(attribute).replace(slot, to));
    }
  }
}

// What was removed keeps its number, since it may come back.
function append(list, kind, within) {
  const number = 1 + Math.max(0, ...[...list.children].map((each) => numberOf(each.dataset.slot)));
  const element = blank(kind).firstElementChild;
  rename(element, element.dataset.slot, `${within}-${number}`);
  list.append(element);
  return element;
}

function giveMenu(line) {
  const menu = blank("menu").firstElementChild;
  menu.open = !line.querySelector(".condition");
  line.querySelector(".conditions").after(menu);
}

function newLine(bet) {
  const line = append(bet.querySelector(".lines"), "line", bet.dataset.slot);
  giveMenu(line);
  return line;
}

function newCondition(line, key) {
  const condition = blank("conditions").querySelector(`[data-key="${key}"]`);
  if (!condition) return null;
  rename(condition, "bets-0-0", line.dataset.slot);
  line.querySelector(".conditions").append(condition);
  line.querySelector(".add-condition").open = false;
  return condition;
}

function fillBet(bet, values) {
  for (const [blankName, value] of Object.entries(values)) {
    const name = blankName.replace("bets-0", bet.dataset.slot);
    const [, , number, part] = name.split("-");
    if (part) {
      const line = bet.querySelectorAll(".pay-line")[number - 1] ?? newLine(bet);
      line.querySelector(".line-parts").open = false;
      if (!form.elements[name]) newCondition(line, part);
    }
    form.elements[name].value = value;
  }
}

// Each returns what should then have the focus.
const actions = {
  addBet(button) {
    const bet = append(bets, "bet", "bets");
    if (button.dataset.values) fillBet(bet, JSON.parse(button.dataset.values));
    else newLine(bet);
    bet.scrollIntoView({ block: "start" });
    return bet;
  },

  addLine: (button) => newLine(button.closest(".built-bet")).querySelector(".add-condition > summary"),

  addCondition(button) {
    const line = button.closest(".pay-line");
    const condition = newCondition(line, button.dataset.key);
    for (const [part, value] of Object.entries(JSON.parse(button.dataset.values ?? "{}"))) {
      form.elements[`${line.dataset.slot}-${part}`].value = value;
    }
    const toFillIn = button.dataset.values ? null : condition.querySelector('select, [type="text"]');
    return toFillIn ?? line.querySelector(".add-condition > summary");
  },

  removeCondition(button) {
    const line = button.closest(".pay-line");
    button.closest(".condition").remove();
    return line.querySelector(".add-condition > summary");
  },

  moveUp(button) {
    const line = button.closest(".pay-line");
    const lines = all(line.parentElement, ".pay-line");
    const above = lines[lines.indexOf(line) - 1];
    const [own, other, next] = [line.dataset.slot, above.dataset.slot, line.nextSibling];
    rename(line, own, other);
    rename(above, other, own);
    above.replaceWith(line);
    line.parentElement.insertBefore(above, next);
    return above === lines[0] ? line : button;
  },

  remove(button) {
    const gone = button.closest("[data-slot]");
    const note = blank("removed").firstElementChild;
    note.dataset.slot = gone.dataset.slot;
    note.querySelector("bdi").textContent = gone.querySelector('[id^="words-"]').textContent;
    removedFor.set(note, gone);
    gone.replaceWith(note);
    return note.querySelector("button");
  },

  undo(button) {
    const note = button.closest(".removed");
    note.replaceWith(removedFor.get(note));
    return removedFor.get(note);
  },
};

function limit(adding, count, most) {
  const isFull = count >= Number(most);
  for (const button of all(adding, "button")) button.disabled = isFull;
  adding.querySelector(".is-full").hidden = !isFull;
}

function offerConditions(line, cards) {
  const held = all(line, ".condition").map((condition) => condition.dataset.key);
  for (const button of all(line, '[data-does="addCondition"]')) {
    const { key, cards: fitting } = button.dataset;
    button.hidden = held.includes(key) || held.includes(EXCLUDES[key]) || !fitting.split(" ").includes(cards);
  }
}

function offerWhatFits() {
  const built = all(bets, ".built-bet");
  const switchedOn = all(builder.closest("fieldset"), ".switched > .field :checked");
  limit(builder.querySelector(".new-bet"), built.length + switchedOn.length, builder.dataset.mostBets);
  for (const bet of built) {
    const lines = all(bet, ".pay-line");
    limit(bet.querySelector(".new-line"), lines.length, builder.dataset.mostLines);
    for (const line of lines) {
      offerConditions(line, form.elements[`${bet.dataset.slot}-cards`].value);
      line.querySelector('[data-does="moveUp"]').hidden = line === lines[0];
    }
  }
}

let lastPress = null;

builder.addEventListener("click", (event) => {
  const button = event.target.closest("[data-does]");
  // The second half of a double click lands on whatever the first has moved there.
  const isRepeat = event.detail > 1 && lastPress && event.timeStamp - lastPress < 500;
  lastPress = button && event.timeStamp;
  if (isRepeat) event.preventDefault();
  if (!button || isRepeat) return;
  const next = actions[button.dataset.does](button);
  form.dispatchEvent(new Event("input"));
  next.focus();
});

// The fault that marked it is rewritten with the next figures.
builder.addEventListener("input", ({ target }) => {
  if (target.closest(".pay-line")) target.removeAttribute("aria-invalid");
});

form.addEventListener("input", offerWhatFits);
all(bets, ".pay-line").forEach(giveMenu);
builder.querySelector(".new-bet").hidden = false;
offerWhatFits();
