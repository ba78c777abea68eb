// The server sends a row for every chip that a set may have, and takes an empty one as no chip.
// This hides the empty rows, adds and removes chips, and draws each as it is typed.

const list = document.querySelector(".chip-rows");
const addButton = document.querySelector(".add-chip");

const valueInput = (row) => row.querySelector('input[type="text"]');
const spareRow = () => list.querySelector(":scope > [hidden]");

function draw(row) {
  const value = Number(valueInput(row).value.normalize("NFKC").replaceAll(",", ""));
  const colour = row.querySelector('input[type="color"]').value;
  const face = row.querySelector("chip-face");
  row.dataset.chipSet = `${value}:${colour}`;
  if (value > 0 && Number.isFinite(value)) face.setAttribute("value", value);
  else face.removeAttribute("value");
}

function remove(row) {
  valueInput(row).value = "";
  for (const input of row.querySelectorAll("[aria-invalid]")) {
    input.removeAttribute("aria-invalid");
    input.removeAttribute("aria-describedby");
  }
  for (const errors of row.querySelectorAll(".field-errors")) errors.remove();
  draw(row);
  row.hidden = true;
  addButton.disabled = false;
  addButton.focus({ preventScroll: true });
  valueInput(row).dispatchEvent(new Event("input", { bubbles: true }));
}

// The server numbers its rows by name; a refused form must come back in the order on screen.
function renumber() {
  for (const [index, row] of [...list.children].entries()) {
    for (const input of row.querySelectorAll("input")) {
      input.name = input.name.replace(/\d+/, index + 1);
    }
  }
}

function add() {
  const row = spareRow();
  row.hidden = false;
  list.append(row);
  renumber();
  valueInput(row).focus();
  addButton.disabled = !spareRow();
}

for (const row of list.children) {
  const removeButton = row.querySelector("button");
  removeButton.hidden = false;
  removeButton.addEventListener("click", () => remove(row));
  row.addEventListener("input", () => draw(row));
  row.hidden = !valueInput(row).value.trim();
  draw(row);
}
addButton.hidden = false;
addButton.disabled = !spareRow();
addButton.addEventListener("click", add);
