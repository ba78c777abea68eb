// Narrows a long list of people to tick, and counts the ticks, some of which may be out of sight.

const KATAKANA_TO_HIRAGANA = -0x60;

/** Without spaces, width, case or the difference between the two kana. */
function folded(text) {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "")
    .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + KATAKANA_TO_HIRAGANA));
}

const choosing = document.querySelector("[data-choosing]");
const search = choosing.querySelector('[type="search"]');
const people = [...choosing.querySelectorAll("[data-key]")].map((row) => [
  row,
  row.dataset.key.split("\n").map(folded),
]);

function count() {
  choosing.querySelector("output").value = choosing.querySelectorAll(":checked").length;
}

search.addEventListener("input", () => {
  const sought = folded(search.value);
  for (const [row, names] of people) row.hidden = !names.some((name) => name.includes(sought));
});
search.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.isComposing) event.preventDefault();
});
choosing.addEventListener("change", count);
count();
