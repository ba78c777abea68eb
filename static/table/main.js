// The table's page: frames come in by socket or as the answer to a move, and go on screen in turn.

import { openDialog } from "../site/dialogs.js";
import { watchConnection } from "./connection.js";
import { newestSituation, receive } from "./frames.js";
import { listenForKeys } from "./keys.js";
import { listenForMoves } from "./moves.js";

const table = document.getElementById("table");

document.getElementById("leave").addEventListener("click", (event) => {
  if (!newestSituation().hasHandInPlay) return;
  event.preventDefault();
  openDialog("leaving");
});

const stage = table.querySelector(".stage");
if (!scrollY && stage.getBoundingClientRect().bottom > innerHeight + 1) stage.scrollIntoView();

watchConnection(table, receive);
listenForMoves(table);
listenForKeys(table);
