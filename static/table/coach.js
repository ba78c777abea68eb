// The coach: what each move is worth while the player is asked, and afterwards what mistakes cost.

import { parse } from "../site/html.js";
import { keepAskingForText } from "../site/sending.js";
import { coachIsOn } from "./preferences.js";
import { situationIn } from "./situation.js";

const box = document.getElementById("coach");
let asking;
let reviewed;

// The question that the player is asked, or else the round that has ended, whatever they can do next.
function subject() {
  const { mode, question } = situationIn(document);
  return mode === "asked" ? question : document.querySelector("#play.over")?.dataset.round;
}

export async function consultCoach() {
  // A round is reviewed once, so that a review that was dismissed stays away.
  if (reviewed && subject() === reviewed) return;
  asking?.abort();
  asking = new AbortController();
  const { signal } = asking;
  box.replaceChildren();
  for (const shown of document.querySelectorAll(".worth, .dock .legend")) shown.remove();
  if (!coachIsOn() || !subject()) return;
  const advice = parse((await keepAskingForText("coach/", signal)) ?? "").firstElementChild;
  if (!advice || signal.aborted || advice.dataset.about !== subject()) return;
  for (const worth of advice.querySelectorAll(".worth")) document.getElementById(worth.value)?.append(worth);
  document.getElementById("panel").append(...advice.querySelectorAll(".legend"));
  box.append(...advice.querySelectorAll("p, details"));
  if (situationIn(document).mode !== "asked") reviewed = subject();
}

document.querySelector("[name=coach]")?.addEventListener("change", () => {
  reviewed = undefined;
  consultCoach();
});
