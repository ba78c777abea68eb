// The hands-free drill: says a bet, waits while real chips are cut, says the payout, and goes on.

import { preference, setPreference } from "../../felt/preferences.js";
import { parse } from "../../site/html.js";
import { askUntilAnswered, forPartOfPage } from "../../site/sending.js";
import { markUnseen } from "../../site/unseen.js";
import { hush, say, unlockSpeech, voiceFor } from "./speech.js";

const TIME_TO_CHECK = 4000;
// Added for a line that was not spoken.
const TIME_TO_READ = 2500;

const part = (name) => document.getElementById(`hands-free-${name}`);
const [stage, wait, aloud, runButton, skip, repeat] = ["stage", "wait", "aloud", "run", "skip", "repeat"].map(part);

// The step under way, or the one that a pause stopped.
let step = nextBet;
let running = null;
let coming = null;
let wakeLock = null;

async function fetchBet() {
  const { url } = document.getElementById("hands-free").dataset;
  const tell = () => part("offline").removeAttribute("hidden");
  const { response, text } = await askUntilAnswered(url, { headers: forPartOfPage() }, tell);
  part("offline").hidden = true;
  return response.ok ? parse(text).querySelector(".hands-free-bet") : null;
}

function pass(milliseconds, stop) {
  const bar = part("time").animate({ transform: ["scaleX(1)", "scaleX(0)"] }, milliseconds);
  stop.addEventListener("abort", () => bar.cancel(), { once: true });
  return new Promise((resume) => setTimeout(resume, milliseconds));
}

async function tellThenWait(words, milliseconds, stop) {
  const wasSpoken = aloud.checked && (await say(words));
  if (!stop.aborted) await pass(milliseconds + (wasSpoken ? 0 : TIME_TO_READ), stop);
}

// Each step resolves to the one after it.
async function nextBet(stop) {
  coming ??= fetchBet();
  const bet = await coming;
  if (stop.aborted) return null;
  // The session has ended, an exam has begun or the rules have dropped the skill. The page will say which.
  if (!bet) return location.reload();
  stage.replaceChildren(bet);
  coming = fetchBet();
  return cutting;
}

async function cutting(stop) {
  showPayout(false);
  await tellThenWait(part("asked").textContent, wait.value * 1000, stop);
  return checking;
}

async function checking(stop) {
  showPayout(true);
  await tellThenWait(part("payout").dataset.words, TIME_TO_CHECK, stop);
  return nextBet;
}

function showPayout(isShown) {
  part("payout").hidden = !isShown;
  part(isShown ? "payout" : "asked").scrollIntoView({ block: "nearest" });
  skip.textContent = skip.dataset[isShown ? "next" : "show"];
  skip.disabled = repeat.disabled = false;
}

async function run(from) {
  interrupt();
  const mine = new AbortController();
  running = mine;
  runButton.textContent = runButton.dataset.pause;
  if (aloud.checked) unlockSpeech();
  // Only a secure page has wake locks, and a low battery refuses one.
  wakeLock ??= navigator.wakeLock?.request("screen").catch(() => null);
  for (let next = from; next && running === mine; next = await step(mine.signal)) step = next;
}

function interrupt() {
  running?.abort();
  running = null;
  hush();
}

function pause() {
  if (!running) return;
  interrupt();
  runButton.textContent = runButton.dataset.goOn;
  wakeLock?.then((lock) => lock?.release());
  wakeLock = null;
}

function onPress(button, act) {
  button.addEventListener("click", ({ detail }) => {
    // A double tap would undo a pause, or skip the payout that it has just asked for.
    if (detail) markUnseen(button);
    act();
  });
}

onPress(runButton, () => (running ? pause() : run(step)));
onPress(repeat, () => run(cutting));
onPress(skip, () => run(step === cutting ? checking : nextBet));
stage.addEventListener("toggle", ({ target }) => target.open && pause(), { capture: true });
document.addEventListener("visibilitychange", () => document.hidden && pause());

if ([...wait.options].some(({ value }) => value === preference("secondsToCut"))) wait.value = preference("secondsToCut");
aloud.checked = preference("betsAloud") !== false;
wait.addEventListener("change", () => setPreference("secondsToCut", wait.value));
aloud.addEventListener("change", () => {
  setPreference("betsAloud", aloud.checked);
  if (aloud.checked) unlockSpeech();
  else hush();
});
voiceFor(document.documentElement.lang).then((voice) => part("silent").toggleAttribute("hidden", Boolean(voice)));
