// Unsaved work outlasts a reload, a change of language and signing in again, in its own tab.

export function unsavedWork(author) {
  const key = `exercise:${author}:${location.pathname}`;
  // Storage may be full or forbidden, and the page works without it.
  const trying = (use) => {
    try {
      return use();
    } catch {
      return null;
    }
  };
  return {
    read: () => trying(() => JSON.parse(sessionStorage.getItem(key))),
    keep: (work) => trying(() => sessionStorage.setItem(key, JSON.stringify(work))),
    forget: () => trying(() => sessionStorage.removeItem(key)),
  };
}
