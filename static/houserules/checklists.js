// Moves, adds, removes and rewords the steps of the table routines. A field's name has its step's
// number ("procedure-checklists-closing-2-en"). All faults are the server's to find.

const all = (within, selector) => [...within.querySelectorAll(selector)];
const ownWords = (field) => (field.value.trim() === field.placeholder ? "" : field.value.trim());

function showWords(row) {
  const fields = all(row, "textarea");
  const ours = fields.find(({ lang }) => lang === document.documentElement.lang) ?? fields[0];
  row.querySelector("[data-words]").textContent =
    ownWords(ours) || ours.placeholder || fields.map(ownWords).find(Boolean) || "";
}

function setUp(routine) {
  const list = routine.querySelector(".routine-steps");
  const blanks = [...routine.querySelector("template").content.children];
  const stock = blanks.filter((row) => row.dataset.stock);
  const [undo, status] = [routine.querySelector("[data-undoes]"), routine.querySelector("[data-moved]")];
  const rows = () => [...list.children];
  let rowsBefore = [];

  function show() {
    const names = rows().map((row) => row.dataset.stock);
    const isStock = String(names) === String(stock.map((row) => row.dataset.stock)) && !all(list, "textarea").some(ownWords);
    const isFull = names.length >= Number(routine.dataset.most);
    for (const each of all(routine, "[data-edited], [data-resets]")) each.hidden = isStock;
    for (const button of all(routine, "[data-adds]")) {
      button.hidden = Boolean(button.dataset.adds) && names.includes(button.dataset.adds);
      button.disabled = isFull;
    }
    routine.querySelector("[data-full]").hidden = !isFull;
    routine.querySelector(".routine-left-out").hidden = stock.every((row) => names.includes(row.dataset.stock));
    for (const [index, row] of rows().entries()) {
      for (const field of all(row, "[name]")) {
        field.name = field.name.replace(/\d+/, index + 1);
        if (field.id) field.id = `id_${field.name}`;
      }
      // Not disabled, which would take the focus from a step that has just reached an end.
      for (const button of all(row, "[data-moves]")) {
        button.setAttribute("aria-disabled", !rows()[index + Number(button.dataset.moves)]);
      }
    }
  }

  function changed({ canBeUndone = false } = {}) {
    for (const errors of all(routine, ".field-errors")) errors.remove();
    show();
    list.dispatchEvent(new Event("input", { bubbles: true }));
    undo.hidden = !canBeUndone;
  }

  // The neighbour is what moves, so the focus stays. The page follows, so the button stays too.
  function move(row, button) {
    const [place, by] = [rows().indexOf(row), Number(button.dataset.moves)];
    const neighbour = rows()[place + by];
    if (!neighbour) return;
    const { top } = button.getBoundingClientRect();
    if (by < 0) row.after(neighbour);
    else row.before(neighbour);
    changed();
    scrollBy({ top: button.getBoundingClientRect().top - top, behavior: "instant" });
    status.textContent = status.dataset.moved.replace("{number}", place + by + 1);
  }

  // A stock step goes back behind the one that it follows in the stock list.
  function add(name) {
    const row = blanks.find((each) => each.dataset.stock === name).cloneNode(true);
    const earlier = stock.slice(0, stock.findIndex((each) => each.dataset.stock === name)).reverse();
    const behind = earlier.map((each) => list.querySelector(`[data-stock="${each.dataset.stock}"]`)).find(Boolean);
    if (!name) list.append(row);
    else if (behind) behind.after(row);
    else list.prepend(row);
    row.querySelector("details").open = !name;
    changed();
    row.querySelector(name ? "summary" : `textarea[lang="${document.documentElement.lang}"]`).focus();
  }

  function replaceRows(others) {
    rowsBefore = rows();
    list.replaceChildren(...others);
    changed({ canBeUndone: true });
    undo.focus({ preventScroll: true });
  }

  routine.addEventListener("click", ({ target }) => {
    const [button, row] = [target.closest("button"), target.closest("[data-stock]")];
    const { moves, adds, removes, resets } = button?.dataset ?? {};
    if (moves) move(row, button);
    else if (adds !== undefined) add(adds);
    else if (removes !== undefined) replaceRows(rows().filter((each) => each !== row));
    else if (resets !== undefined) replaceRows(stock.map((each) => each.cloneNode(true)));
    else if (button === undo) {
      list.replaceChildren(...rowsBefore);
      changed();
      routine.querySelector("summary").focus({ preventScroll: true });
    }
  });

  // Stock words are there to be edited, and are not the house's own until they have been.
  list.addEventListener("focusin", ({ target }) => {
    if (target.matches("textarea")) target.value ||= target.placeholder;
  });
  list.addEventListener("focusout", ({ target }) => {
    if (target.matches("textarea")) target.value = ownWords(target);
  });
  list.addEventListener("input", ({ target }) => {
    if (target === list) return;
    showWords(target.closest("[data-stock]"));
    undo.hidden = true;
    show();
  });
  // A step is one line, so Enter ends it.
  list.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("textarea")) return;
    event.preventDefault();
    const fold = event.target.closest("details");
    fold.querySelector("summary").focus();
    fold.open = false;
  });
  show();
}

for (const routine of all(document, ".routine")) setUp(routine);
