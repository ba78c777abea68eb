// Shortcuts for long forms. Both forms work without them.

function offer(selector, act) {
  const button = document.querySelector(selector);
  if (!button) return;
  button.hidden = false;
  button.addEventListener("click", () => act(button.form));
}

offer("[data-mark-rest]", (form) => {
  for (const item of form.querySelectorAll(".checklist fieldset:not(:has(:checked))")) {
    item.querySelector("[value=met]").checked = true;
  }
});

offer("[data-tick-all]", (form) => {
  const boxes = [...form.querySelectorAll("[name=trainees]")];
  const ticked = !boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = ticked;
});
