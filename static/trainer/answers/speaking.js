// Answering aloud. Speech answers only the question that was in sight both as it began and now.

import { dialogIsOpen } from "../../site/dialogs.js";
import { isUnseen } from "../../site/unseen.js";
import { isShown } from "../../site/visible.js";
import { listen } from "../voice/microphone.js";
import { allowForHearing } from "./screen_time.js";
import { isSending, sendSpoken, whenSent } from "./sending.js";

// For each utterance that is still to be answered, the form that it may answer and when it began.
const underWay = [];
let isSetUp = false;
let answeredAt = 0;

export const isListening = () => document.body.classList.contains("is-listening");

// Whoever is building a payout may be counting its chips aloud.
function openForm() {
  const form = document.querySelector("#answer-form[data-says]");
  const isOpen = form && isShown(form) && !isUnseen(form) && !dialogIsOpen();
  return isOpen && !form.querySelector(".typed:disabled") ? form : null;
}

function onStart() {
  underWay.push({ form: openForm(), startedAt: performance.now() });
}

// From its first sound until now, less what an earlier utterance was allowed.
function allowFor({ startedAt }) {
  const since = Math.max(startedAt, answeredAt);
  answeredAt = performance.now();
  allowForHearing(answeredAt - since);
}

const isFor = (utterance) => Boolean(utterance.form) && utterance.form === openForm();

async function onHeard({ heard, total, call, amounts }) {
  const utterance = underWay.shift();
  // The answer before it may yet be asked for again.
  await whenSent();
  if (isSending() || !isFor(utterance)) return;
  allowFor(utterance);
  await sendSpoken(utterance.form, { heard, total: total ?? "", call: call ?? "", amounts: amounts.join(" ") });
  if (!utterance.form.isConnected) return;
  // The server has asked for it again.
  allowFor(utterance);
  utterance.form.querySelector("[data-focus]").focus({ preventScroll: true });
}

function onDoubt() {
  const utterance = underWay.shift();
  if (isFor(utterance)) allowFor(utterance);
}

function onSwitch(isOn) {
  document.body.classList.toggle("is-listening", isOn);
  document.dispatchEvent(new Event("listening-changed"));
}

// Not before something can be said, so that a drill of taps never opens the microphone.
export function setUpSpeaking() {
  if (isSetUp || !document.querySelector(".takes-speech")) return;
  isSetUp = true;
  listen({ onSwitch, onStart, onHeard, onDoubt });
}
