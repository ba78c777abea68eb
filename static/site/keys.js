// What a key or a click means, on every page that has shortcuts.

export const isForBrowser = (event) => event.ctrlKey || event.metaKey || event.altKey;

// With Shift too, a link opens elsewhere and an arrow selects text.
export const isPlain = (event) => !(isForBrowser(event) || event.shiftKey);

// A letter or a digit by its position, which Shift, a layout or a Japanese input method cannot change.
export const keyAt = ({ code }) => code.match(/^(?:Key|Digit|Numpad)(.)$/)?.[1];

export function controlsWithKey(root, key) {
  return key ? [...root.querySelectorAll(`[aria-keyshortcuts="${CSS.escape(key)}" i]`)] : [];
}
