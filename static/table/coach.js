// The coach: what each move is worth while the player is asked, and afterwards what mistakes cost.

import { coachIsOn } from "./preferences.js";

const box = document.getElementById("coach");
let asked = 0;
let reviewed;

function isCurrent(advice) {
  const quoted = (name) => document.querySelector(`#panel [name=${name}]`)?.value;
  return Object.entries(advice.dataset).every(([name, value]) => quoted(name) === value);
}

export async function consultCoach() {
  const { mode } = document.getElementById("panel").dataset;
  const { round } = document.getElementById("play").dataset;
  // A round is reviewed once, so that a review that was dismissed stays away.
  if (round === reviewed) return;
  const asking = (asked += 1);
  box.replaceChildren();
  for (const worth of document.querySelectorAll(".worth")) worth.remove();
  if (!coachIsOn() || !["asked", "betting", "ready"].includes(mode)) return;
  const template = document.createElement("template");
  try {
    const response = await fetch("coach/");
    if (!response.ok || response.redirected) return;
    template.innerHTML = await response.text();
  } catch {
    return; // The connection's own notice says so.
  }
  const advice = template.content.firstElementChild;
  if (asking !== asked || !isCurrent(advice)) return;
  for (const worth of advice.querySelectorAll(".worth")) document.getElementById(worth.value)?.append(worth);
  box.append(...advice.querySelectorAll("p, details"));
  if (mode !== "asked") reviewed = round;
}

document.querySelector("[name=coach]")?.addEventListener("change", () => {
  reviewed = undefined;
  consultCoach();
});
