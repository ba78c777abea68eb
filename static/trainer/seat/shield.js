// For a moment, nothing under a finger can be tapped again: that would be half of a double tap.

import { markUnseen } from "../../site/unseen.js";

const shield = document.getElementById("seat-shield");

export function shieldTap({ clientX, clientY }) {
  Object.assign(shield.style, { left: `${clientX}px`, top: `${clientY}px` });
  markUnseen(shield);
}

// A double click would select words, and take the focus.
shield.addEventListener("mousedown", (event) => event.preventDefault());
