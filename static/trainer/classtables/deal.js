// The dealer's seat at a class table: it asks for a new frame when someone else has moved.

import { refresh } from "../seat/main.js";
import { listenForVersions, setClock, shownVersion } from "./strip.js";

const seat = document.getElementById("seat");
let heard = 0;

// The answer to a move that is on its way may well bring the change with it.
function catchUp() {
  if (heard > shownVersion() && !seat.hasAttribute("data-waiting")) refresh();
}

seat.addEventListener("seat:frame", ({ detail }) => {
  setClock();
  if (!detail.goTo) catchUp();
});

listenForVersions((version) => {
  heard = Math.max(heard, version);
  catchUp();
}, refresh);
