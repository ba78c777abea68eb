// The dealer's seat at a class table: it asks for a new frame when someone else has moved.

import { refresh } from "../seat/main.js";
import { listen } from "./bell.js";
import { setClock, shownVersion } from "./strip.js";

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

listen((version) => {
  heard = Math.max(heard, version ?? 0);
  if (version) catchUp();
  else refresh();
});
