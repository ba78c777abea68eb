// htmx swaps the turn and moves the focus. This keeps it in sight, and owns up to a lost answer.

document.addEventListener("htmx:afterSettle", () => {
  document.querySelector(".asking").scrollIntoView({ block: "nearest" });
  // After an unreadable answer, typing replaces it.
  document.querySelector("#id_answer").select();
});

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, () => {
    document.querySelector("#not-sent").hidden = false;
  });
}
