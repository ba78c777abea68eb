// The round in words, under the table.

import { keepAskingForText } from "../site/sending.js";

const MOST_LINES = 200;
const story = document.getElementById("story");
const lineOf = (sentence) => Object.assign(document.createElement("p"), { textContent: sentence });

function keepingTheEnd(change) {
  const isAtEnd = story.scrollHeight - story.scrollTop - story.clientHeight < 40;
  change();
  while (story.children.length > MOST_LINES) story.firstElementChild.remove();
  if (isAtEnd) story.scrollTop = story.scrollHeight;
}

export function tell(line) {
  const sentence = line.textContent.trim();
  if (sentence) keepingTheEnd(() => story.append(lineOf(sentence)));
}

// Fetches the steps of frames that never came, and puts them in their place.
export async function tellMissed(round, from, until) {
  const gap = story.appendChild(document.createComment(""));
  const told = JSON.parse((await keepAskingForText("story/")) ?? "{}")[round] ?? [];
  keepingTheEnd(() => gap.replaceWith(...told.slice(from, until).filter(Boolean).map(lineOf)));
}

story.scrollTop = story.scrollHeight;
