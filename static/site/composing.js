// The Enter that confirms a Japanese input method's text is not the Enter that sends a form.
// Every page loads this, so no other key handler hears that key.

// Safari ends the composition first, and then marks the key only by this code.
const TAKEN_BY_INPUT_METHOD = 229;

addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Enter" || !(event.isComposing || event.keyCode === TAKEN_BY_INPUT_METHOD)) return;
    event.stopImmediatePropagation();
    if (!event.isComposing && event.target.matches("input")) event.preventDefault();
  },
  { capture: true },
);
