// Following a finger or a mouse through a gesture, and showing what it carries and where that would go.

import { deviceOf, SLIP } from "../presses.js";
import { boxOf, distance } from "./boxes.js";
import { gestureFrom } from "./gestures.js";

const seat = document.getElementById("seat");
const carried = document.getElementById("seat-carried");
const ring = document.getElementById("seat-aimed");

const pointOf = ({ clientX, clientY }) => ({ x: clientX, y: clientY });

// What stops a dealer's hand in mid-stroke.
const surprises = () => [...seat.querySelectorAll(".seat-wrong-move, .shoe.is-face-up")].map((each) => each.textContent);

function show(drag, point) {
  const target = drag.gesture.aim(point) ?? null;
  if (target !== drag.target) carried.replaceChildren(drag.gesture.carries(target) ?? "");
  drag.target = target;
  carried.style.transform = `translate(${point.x}px, ${point.y}px)`;
  ring.hidden = !target;
  if (!target) return;
  const box = boxOf(target);
  for (const side of ["left", "top", "width", "height"]) ring.style[side] = `${box[side]}px`;
}

// A row of chips that is too long for the screen must still scroll.
function markIfItScrolls(row) {
  new ResizeObserver(() => row.toggleAttribute("data-scrolls", row.scrollWidth > row.clientWidth + 1)).observe(row);
}

export function setUpGestures({ hand, outbox, press, makeAt }) {
  let drag = null;

  function end() {
    drag = null;
    seat.removeAttribute("data-gesturing");
    carried.replaceChildren();
    ring.hidden = true;
  }

  // Until it has gone further than a tap can slip, it is no gesture.
  function follow(event) {
    if (event.pointerId !== drag?.pointer) return false;
    const points = (event.getCoalescedEvents?.() ?? []).map(pointOf).concat(pointOf(event));
    if (!drag.gesture) {
      if (distance(drag.start, points.at(-1)) <= SLIP) return false;
      drag.gesture = drag.begin();
      if (!drag.gesture) return end();
      seat.toggleAttribute("data-gesturing", true);
    }
    for (const point of points) drag.gesture.moveTo?.(point);
    show(drag, points.at(-1));
    return true;
  }

  seat.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || (drag?.gesture && !event.isPrimary)) return;
    end();
    const [device, start, { target }] = [deviceOf(event), pointOf(event), event];
    const actions = {
      hand,
      get waiting() {
        return outbox.waiting;
      },
      press(...presses) {
        for (const pressed of presses) press({ ...pressed }, device);
      },
      makeAt: (verb, place) => makeAt(verb, place, device),
    };
    // A frame may have redrawn what was under it, and a double tap's shield may have lain over that.
    const under = () => document.elementsFromPoint(start.x, start.y).find((each) => each.id !== "seat-shield");
    const begin = () => gestureFrom(target.closest(".seat-dock") ? target : (under() ?? target), start, actions, device);
    drag = { pointer: event.pointerId, start, begin, known: surprises() };
  });
  document.addEventListener("pointermove", follow);
  document.addEventListener("pointerup", (event) => {
    if (follow(event)) drag.gesture.drop(drag.target, pointOf(event));
    if (event.pointerId === drag?.pointer) end();
  });
  document.addEventListener("pointercancel", ({ pointerId }) => pointerId === drag?.pointer && end());
  document.addEventListener("keydown", ({ code }) => code === "Escape" && end());
  seat.addEventListener("seat:frame", () => {
    if (drag?.gesture && surprises().some((each) => !drag.known.includes(each))) end();
  });
  markIfItScrolls(seat.querySelector(".seat-chips"));
}
