// Drawing a frame from the server, and telling a screen reader what it changed.

import { parse } from "../../site/html.js";
import { morph } from "../../site/morph.js";

const news = document.getElementById("seat-news");

// What a screen reader would find on the felt, a target or a line at a time.
function lines(element) {
  if (element.ariaHidden === "true" || element.hidden) return [];
  const hasOwnText = [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
  if (!hasOwnText && !element.matches("button, [role=img]")) return [...element.children].flatMap(lines);
  return [(element.ariaLabel ?? element.textContent).replace(/\s+/g, " ").trim()];
}

export function draw(html) {
  const told = () => [document.getElementById("seat-progress"), document.getElementById("seat-felt")].flatMap(lines);
  const [before, focused] = [new Set(told()), document.activeElement];
  for (const part of [...parse(html).children]) {
    const old = document.getElementById(part.id);
    if (part.id === "seat-advice" && !old.isEqualNode(part)) old.scrollTop = 0;
    if (old) morph(old, part);
  }
  if (!focused.isConnected) document.getElementById(focused.id)?.focus();
  const changed = told().filter((line) => !before.has(line));
  if (changed.length) news.textContent = changed.join("; ");
}
