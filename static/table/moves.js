// Sends the player's moves, one at a time. Each is safe to send twice, so it is sent until the table
// answers, or until a frame shows that there is nothing left to send it for.

import { ask, forPartOfPage, isWorthRetrying, pauseAfter, TOLD_AFTER } from "../site/sending.js";
import { isBehind, newestSituation, onFrame, receive } from "./frames.js";
import { showRefusal } from "./notices.js";

const noAnswer = document.getElementById("no-answer");
const headers = { ...JSON.parse(document.body.getAttribute("hx-headers")), ...forPartOfPage() };
let pending;

function settle(move) {
  if (pending !== move) return;
  pending = undefined;
  noAnswer.hidden = true;
}

function take({ response, text }, options) {
  const elsewhere = response.headers.get("HX-Redirect");
  if (elsewhere) location.assign(elsewhere);
  else if (!receive(text, options)) location.reload();
}

async function send(form, submitter) {
  const body = new URLSearchParams(new FormData(form));
  if (submitter?.name) body.set(submitter.name, submitter.value);
  const { changes = "question" } = form.dataset;
  const before = newestSituation()[changes];
  const move = { isOvertaken: () => newestSituation()[changes] !== before };
  pending = move;
  showRefusal("");
  setTimeout(() => {
    if (pending === move) noAnswer.hidden = false;
  }, TOLD_AFTER);

  const url = form.action;
  for (let failures = 0; pending === move; failures += 1) {
    const reply = await ask(url, { method: "POST", headers, body }, failures);
    if (isWorthRetrying(reply)) {
      await pauseAfter(failures);
    } else {
      const mayHaveBeenMade = failures > 0 || move.isOvertaken();
      settle(move);
      take(reply, { mayHaveBeenMade });
    }
  }
}

export function listenForMoves(table) {
  table.addEventListener("submit", (event) => {
    const form = event.target;
    if (!form.matches(".dock form, [data-changes]")) return;
    event.preventDefault();
    // Controls that are about to be replaced would only send a stale move.
    if (!pending && !(form.closest(".dock") && isBehind())) send(form, event.submitter);
  });
  onFrame(() => pending?.isOvertaken() && settle(pending));
}
