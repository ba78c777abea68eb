// An exam is closed book, so its page sends this browser's other tabs away from what they show.

const tabs = new BroadcastChannel("cutcard.closed-book");

export const closeOtherTabs = (notice) => tabs.postMessage(notice);

tabs.onmessage = ({ data: notice }) => {
  if (document.querySelector("[data-exam-left], #closed-book")) return;
  location.replace(`${notice}?${new URLSearchParams({ next: location.pathname + location.search })}`);
};
