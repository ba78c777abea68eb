// A class table's version, and the last of the dealer's time. The server alone acts on that.

import { parse } from "../../site/html.js";
import { stayConnected } from "../../site/socket.js";

const SHOWN_FROM = 20;

const strip = document.getElementById("class-strip");
let deadline;

export const shownVersion = () => Number(strip.dataset.version);

// The table's socket is used only to hear its version.
export function listenForVersions(hear, poll) {
  const onFrame = (html) => hear(Number(parse(html).getElementById("state")?.dataset.version ?? 0));
  stayConnected(document.getElementById("class-table").dataset.socket, { onFrame, poll });
}

function tick() {
  const clock = document.getElementById("class-clock");
  const seconds = Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
  clock.textContent = seconds <= SHOWN_FROM ? clock.dataset.text.replace("#", seconds) : "";
}

// After each frame.
export function setClock() {
  deadline = performance.now() + Number(strip.dataset.left ?? Infinity);
  tick();
}

setClock();
setInterval(tick, 250);
