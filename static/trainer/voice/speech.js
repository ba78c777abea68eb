// The browser's own speech, its switch, and the buttons that say a call.

import { preference, setPreference } from "../../felt/preferences.js";
import { browsersTurn } from "./turns.js";

// A line that has waited this long is about something that is over.
const STALE = 4000;
// Browsers list their voices late, and some never report that speech has begun or ended.
const VOICES_WITHIN = 1500;
const BEGINS_WITHIN = 3000;
const endsWithin = (text) => 2000 + 200 * text.length;
const NOTICE_SHOWN = 6000;

const synthesis = globalThis.speechSynthesis;
const voicesAreListed = new Promise((resolve) => {
  if (!synthesis || synthesis.getVoices().length) resolve();
  synthesis?.addEventListener("voiceschanged", resolve);
  setTimeout(resolve, VOICES_WITHIN);
});

const notice = Object.assign(document.createElement("p"), { className: "notice warning floating" });
notice.setAttribute("role", "alert");

let isOn = preference("speech") === true;
let lastLine = Promise.resolve();
let hushes = 0;
// The line being spoken. Chrome drops the events of an utterance that nothing refers to.
let current = null;
let hidingNotice;

// As `say`, but only if the trainee has turned speech on.
export const speak = (text, language) => (isOn ? say(text, language) : Promise.resolve(false));

// Resolves when it is over, to whether it was spoken. A call's language is "en"; the default is the page's.
export function say(text, language = document.documentElement.lang) {
  const [askedAt, hushesThen] = [performance.now(), hushes];
  const isWanted = () => hushes === hushesThen && !document.hidden && performance.now() - askedAt < STALE;
  lastLine = lastLine.then(async () => {
    const voice = await voiceFor(language);
    if (!voice || !text || !isWanted()) return false;
    return browsersTurn(() => isWanted() && utter(text, voice)).catch(() => false);
  });
  return lastLine;
}

// Stops what is being said, and drops what is waiting.
export function hush() {
  hushes += 1;
  current?.abandon();
}

// A voice on the device comes first: it starts at once, and sends the words to nobody.
export async function voiceFor(language) {
  await voicesAreListed;
  const tagOf = (voice) => voice.lang.toLowerCase().replace("_", "-");
  const merit = (voice) => 4 * voice.localService + 2 * voice.default + (tagOf(voice) === "en-us");
  const voices = synthesis?.getVoices().filter((voice) => tagOf(voice).split("-")[0] === language.split("-")[0]);
  return voices?.sort((one, other) => merit(other) - merit(one))[0];
}

function utter(text, voice) {
  return new Promise((resolve) => {
    const utterance = Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang });
    let timer;
    const finish = (wasSpoken) => {
      if (current?.utterance !== utterance) return;
      clearTimeout(timer);
      current = null;
      resolve(wasSpoken);
    };
    const abandon = () => {
      if (current?.utterance !== utterance) return;
      finish(false);
      synthesis.cancel();
    };
    const allow = (milliseconds) => {
      clearTimeout(timer);
      timer = setTimeout(abandon, milliseconds);
    };
    current = { utterance, abandon };
    utterance.onstart = () => allow(endsWithin(text));
    utterance.onend = () => finish(true);
    utterance.onerror = () => finish(false);
    allow(BEGINS_WITHIN);
    synthesis.speak(utterance);
  });
}

// Safari on iOS stays silent until something has been spoken within a tap.
export function unlockSpeech() {
  if (!current) synthesis?.speak(new SpeechSynthesisUtterance(""));
}

async function tellIfNoVoice(button, ...languages) {
  if ((await Promise.all(languages.map(voiceFor))).every(Boolean)) return;
  notice.textContent = button.dataset.noVoice;
  document.body.append(notice);
  clearTimeout(hidingNotice);
  hidingNotice = setTimeout(() => notice.remove(), NOTICE_SHOWN);
}

function showSwitch() {
  document.getElementById("speech-switch")?.setAttribute("aria-pressed", isOn);
}

function toggle(button) {
  isOn = !isOn;
  setPreference("speech", isOn);
  showSwitch();
  hush();
  if (!isOn) return;
  unlockSpeech();
  say(button.dataset.saysWhenOn);
  tellIfNoVoice(button, "en", document.documentElement.lang);
}

function sayCall(button) {
  hush();
  unlockSpeech();
  say(button.dataset.sayCall, "en");
  tellIfNoVoice(button, "en");
}

document.addEventListener("click", ({ target }) => {
  const [call, button] = [target.closest("[data-say-call]"), target.closest("#speech-switch")];
  if (call) sayCall(call);
  else if (button) toggle(button);
});
addEventListener("pointerup", () => isOn && unlockSpeech(), { once: true, capture: true });
document.addEventListener("visibilitychange", () => document.hidden && hush());
showSwitch();
