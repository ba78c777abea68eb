// Sends an answer, unchanged, until the server replies, and puts the next turn on the page.

import { parse } from "../../site/html.js";
import { askUntilAnswered, forPartOfPage } from "../../site/sending.js";
import { hearingTime, screenTime, timeSinceShown } from "./screen_time.js";

let isBusy = false;
let latest = Promise.resolve();

export const isSending = () => isBusy;
export const whenSent = () => latest;

function request(url, options, onSilence) {
  return askUntilAnswered(url, { ...options, headers: forPartOfPage() }, onSilence);
}

// False if the reply neither holds a turn nor leads to another page.
function follow({ response, text }) {
  const elsewhere = response.headers.get("HX-Redirect");
  if (elsewhere) location.replace(elsewhere);
  else if (response.headers.has("HX-Refresh")) location.reload();
  else {
    const turn = parse(text).querySelector("#turn");
    if (!turn) return false;
    document.querySelector("#turn").replaceWith(turn);
    isBusy = false;
    document.dispatchEvent(new Event("turn-shown"));
  }
  return true;
}

function lock(form, isLocked) {
  isBusy = form.inert = isLocked;
  // Handing an exam in now would leave this answer behind.
  for (const opener of document.querySelectorAll("#turn [data-opens]")) opener.disabled = isLocked;
}

async function send(form, button, spoken = {}) {
  const body = new URLSearchParams([...new FormData(form), ...Object.entries(spoken)]);
  if (hearingTime()) body.append("hearing", hearingTime());
  if (button?.name) body.append(button.name, button.value);
  body.append("on_screen", "countsAbsence" in form.dataset ? timeSinceShown() : screenTime());
  const noReply = document.querySelector("#no-reply");
  lock(form, true);
  button?.classList.add("sent");
  const reply = await request(form.action, { method: "POST", body }, () => (noReply.hidden = false));
  if (follow(reply)) return;
  noReply.hidden = true;
  button?.classList.remove("sent");
  lock(form, false);
  const errors = form.querySelector("#answer-errors");
  if (reply.response.headers.has("HX-Retarget")) errors.innerHTML = reply.text;
  else errors.textContent = errors.dataset.refused;
  errors.classList.remove("stale");
  errors.classList.toggle("spoken", "heard" in spoken);
}

export function sendAnswer(form, button) {
  latest = send(form, button);
  return latest;
}

export function sendSpoken(form, spoken) {
  latest = send(form, null, spoken);
  return latest;
}

async function claimMisheard(form) {
  const body = new URLSearchParams([...new FormData(form), ["misheard", "1"]]);
  const noReply = document.querySelector("#no-reply-yet");
  lock(form, true);
  document.querySelector("#go-on").disabled = true;
  const reply = await request(form.action, { method: "POST", body }, () => (noReply.hidden = false));
  if (!follow(reply)) location.reload();
}

export function sendMisheard(form) {
  latest = claimMisheard(form);
}

// After any answer that is on its way, so that replies cannot cross.
export async function refreshTurn() {
  const turn = document.querySelector("#turn");
  await latest;
  if (!turn.isConnected) return;
  lock(turn.querySelector("#answer-form"), true);
  const reply = await request(location.pathname, {}, () => turn.querySelector("#no-result").removeAttribute("hidden"));
  if (!follow(reply)) location.reload();
}
