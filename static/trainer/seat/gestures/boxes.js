// Points and rectangles on the screen.

export const boxOf = (element) => element.getBoundingClientRect();
export const centreOf = (box) => ({ x: box.left + box.width / 2, y: box.top + box.height / 2 });
export const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

// How far a point is from the nearest part of a box: 0 if it is inside.
export function gap(box, { x, y }) {
  return Math.hypot(Math.max(box.left - x, 0, x - box.right), Math.max(box.top - y, 0, y - box.bottom));
}

// Of things that have a `box`.
export function nearest(things, point) {
  return things.reduce((best, thing) => (gap(thing.box, point) < gap(best.box, point) ? thing : best), things[0]);
}
