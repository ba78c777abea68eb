// Back can bring a page out of memory after its reader has signed out, even one that was not to be
// stored. So a page is put away veiled, and is shown again only to the same reader.

const { content: reader, dataset } = document.querySelector("meta[name=reader]");
const page = document.documentElement;

function veil(isVeiled) {
  // Unlike `hidden`, this keeps the place that was scrolled to.
  page.style.opacity = isVeiled ? "0" : "";
  page.inert = isVeiled;
}

async function isSameReader() {
  try {
    const answer = await fetch(dataset.askAt, { signal: AbortSignal.timeout(5000) });
    return answer.ok && (await answer.text()) === reader;
  } catch {
    return false;
  }
}

addEventListener("pagehide", () => {
  for (const field of document.querySelectorAll("input[type=password]")) field.value = "";
  if (reader) veil(true);
});

addEventListener("pageshow", async ({ persisted }) => {
  if (!persisted || !reader) return;
  if (await isSameReader()) return veil(false);
  document.body.replaceChildren();
  // To reload the answer to a form would send the form again.
  if (dataset.method === "GET") location.reload();
  else location.replace("/");
});
