// In Guided, the way that the advice's gesture goes, drawn on the felt.

import { onFelt, targetAt } from "../felt.js";
import { boxOf, centreOf } from "./boxes.js";

const FITTINGS = { shoe: ".shoe", tray: ".chip-tray" };
const trail = document.getElementById("seat-trail");

function pointsOf({ path, kind }) {
  const origin = boxOf(trail);
  return path.split(" ").map((name) => {
    const element = name in FITTINGS ? onFelt(FITTINGS[name])[0] : targetAt(name, kind);
    const { x, y } = centreOf(boxOf(element));
    return `${Math.round(x - origin.left)},${Math.round(y - origin.top)}`;
  });
}

function draw() {
  const gesture = document.querySelector("#seat-advice [data-path]");
  trail.querySelector("polyline").setAttribute("points", gesture ? pointsOf(gesture.dataset).join(" ") : "");
}

document.getElementById("seat").addEventListener("seat:frame", draw);
new ResizeObserver(draw).observe(document.getElementById("seat-stage"));
addEventListener("load", draw);
