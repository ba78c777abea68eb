// Whether an element takes up room on the page. Safari has checkVisibility() only from 17.4.

export const isShown = (element) => Boolean(element?.getClientRects().length);
