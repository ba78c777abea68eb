// Steps through a replay in place. Without this script its links load whole pages.

import { Stepper } from "../../felt/stepper.js";
import { parse } from "../../site/html.js";
import { controlsWithKey, isPlain } from "../../site/keys.js";
import { askForText } from "../../site/sending.js";

const replay = document.querySelector(".replay");

async function show(address) {
  const page = parse((await askForText(address)) ?? "");
  if (!page.querySelector(".replay")) {
    location.assign(address);
    return false;
  }
  const focused = document.activeElement.id;
  for (const part of replay.querySelectorAll("[data-swapped]")) {
    part.replaceChildren(...page.getElementById(part.id).childNodes);
  }
  document.getElementById(focused)?.focus({ preventScroll: true });
  centreTheMove();
  if (focused.startsWith("move-")) {
    document.getElementById("replay-felt").scrollIntoView({ block: "nearest" });
  }
  try {
    history.replaceState(null, "", address);
  } catch {
    // Safari throws if this is done too often, and the move is shown either way.
  }
  return true;
}

function centreTheMove() {
  const list = replay.querySelector(".replay-round ol");
  const line = list.querySelector("[aria-current]") ?? list.lastElementChild;
  list.scrollTop = line.offsetTop - (list.clientHeight - line.offsetHeight) / 2;
}

const stepper = new Stepper({ placeOf: (id) => document.getElementById(id)?.href || undefined, show });

replay.addEventListener("click", (event) => {
  const link = event.target.closest("nav a[id]");
  if (!link || !isPlain(event)) return;
  event.preventDefault();
  stepper.press(link.id);
});

stepper.listenForKeys(({ key }) => controlsWithKey(replay, key)[0]);
centreTheMove();
