// The instructor's page: the felt, the trainees and their mistakes, as they change.

import { parse } from "../../site/html.js";
import { morph } from "../../site/morph.js";
import { ask } from "../../site/sending.js";
import { listenForVersions, setClock, shownVersion } from "./strip.js";

// Following an invitation changes nothing at the table, so its socket does not tell of it.
const LOOK_FOR_NEWCOMERS = 3000;

const mistakes = document.getElementById("class-mistakes");
let isAsking = false;
let isWanted = false;
let failures = 0;

async function look() {
  const after = mistakes.firstElementChild?.dataset.number ?? 0;
  const reply = await ask(`${document.getElementById("class-table").dataset.news}?after=${after}`, {}, failures);
  failures = reply?.response.ok ? 0 : failures + 1;
  document.getElementById("class-offline").hidden = !failures;
  if (failures) return;
  // Signed out: the page itself leads to the sign-in form and back.
  if (reply.response.redirected) return location.reload();
  for (const part of [...parse(reply.text).children]) {
    if (part.id === mistakes.id) mistakes.prepend(...part.children);
    else morph(document.getElementById(part.id), part);
  }
  setClock();
}

async function refresh() {
  isWanted = true;
  if (isAsking) return;
  isAsking = true;
  while (isWanted) {
    isWanted = false;
    // If it fails, the next look tries again.
    await look().catch(() => {});
  }
  isAsking = false;
}

listenForVersions((version) => version > shownVersion() && refresh());
setInterval(() => document.hidden || refresh(), LOOK_FOR_NEWCOMERS);
