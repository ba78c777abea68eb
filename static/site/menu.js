// The header menu is a <details> and works without this; here it learns to close like a menu.

const menu = document.querySelector(".site-menu");

function closeWhenOutside(event) {
  if (menu.open && !menu.contains(event.target)) menu.open = false;
}

if (menu) {
  document.addEventListener("pointerdown", closeWhenOutside);
  document.addEventListener("focusin", closeWhenOutside);
  menu.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary").focus();
  });
}
