// Taps, clicks and keys, as the dealer meant them.

const SIGNS = {
  Slash: "/",
  NumpadDivide: "/",
  Period: ".",
  NumpadDecimal: ".",
  Comma: ",",
  BracketLeft: "[",
  BracketRight: "]",
};
const TARGETS = "[data-does], button[data-place]";
// A finger that travels further than this has thought better of it.
const SLIP = 24;
const CLICK_LAG = 1000;

// By position, so that Shift, a layout or a Japanese input method does not change a key's name.
export function keyOf({ code }) {
  return SIGNS[code] ?? code.match(/^(?:Key|Digit|Numpad)(.)$/)?.[1] ?? code;
}

// A tap counts for what was under it when it began, whatever has been redrawn since. Two thumbs
// may overlap, which makes no click at all.
export function onTaps(root, act) {
  const begun = new Map();
  let lastLift = -CLICK_LAG;

  root.addEventListener("pointerdown", (event) => {
    const target = event.button === 0 && event.target.closest(TARGETS);
    if (target) begun.set(event.pointerId, { data: { ...target.dataset }, x: event.clientX, y: event.clientY });
  });
  document.addEventListener("pointercancel", (event) => begun.delete(event.pointerId));
  document.addEventListener("pointerup", (event) => {
    const tap = begun.get(event.pointerId);
    if (!begun.delete(event.pointerId)) return;
    const isMouse = event.pointerType === "mouse";
    if (Math.hypot(event.clientX - tap.x, event.clientY - tap.y) > SLIP) return;
    lastLift = event.timeStamp;
    act(tap.data, isMouse ? "mouse" : "touch", event.shiftKey);
  });
  // A clicked control would keep the focus, and a stray Space or Enter would press it again.
  root.addEventListener("mousedown", (event) => event.target.closest(TARGETS) && event.preventDefault());
  // Enter, Space and screen readers click with no pointer.
  root.addEventListener("click", (event) => {
    const target = event.target.closest(TARGETS);
    const wasTap = (event.detail > 0 || event.pointerType) && event.timeStamp - lastLift < CLICK_LAG;
    if (target && !wasTap) act({ ...target.dataset }, "keys", event.shiftKey);
  });
}
