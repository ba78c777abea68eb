// The search among the editor's settings, and the way to one that is folded or searched away.
// Nothing is ever taken out of the form: a setting that is out of sight is still sent.

const settings = document.querySelector("#settings");
const search = document.querySelector("#search");
const nothingFound = document.querySelector("#nothing-found");
const WORDS = JSON.parse(document.querySelector("#search-words").textContent);
const SETTING = "#about > *, .settings > *, .field-columns > *, .remedy, .built-bet, .new-bet";
const FOLD = ".rare, .remedies, .routine";
const HIRAGANA_TO_KATAKANA = 0x60;
const openedBySearch = new Set();

const all = (within, selector) => [...within.querySelectorAll(selector)];

// Width, case, script and punctuation do not count: "ＢＢ+1", "いんしゅらんす" and "soft_17" all find.
const plain = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + HIRAGANA_TO_KATAKANA))
    .replace(/['’・]/g, "")
    .replace(/[_.,、-]/g, " ")
    .replaceAll("colour", "color");

function wordsOf(setting) {
  const fields = all(setting, "[name]").map(({ name }) => `${name} ${WORDS[name] ?? ""}`);
  const group = WORDS[`#${setting.closest("#settings > *").id}`] ?? "";
  // A menu's numbers would match any search for one.
  const shown = all(setting, "label, legend, summary, .help, .button, strong").map((each) => each.textContent);
  return plain([group, ...fields, ...shown].join(" "));
}

function showMatches() {
  const terms = plain(search.value).split(/\s+/).filter(Boolean);
  for (const fold of openedBySearch) fold.open = false;
  openedBySearch.clear();
  settings.classList.toggle("is-searching", terms.length > 0);

  const every = all(settings, SETTING);
  const found = every.filter((setting) => {
    if (!terms.length || setting.querySelector(SETTING)) return false;
    const words = wordsOf(setting);
    return terms.every((term) => words.includes(term));
  });
  const holdsMatch = (element) => found.some((setting) => element.contains(setting));
  for (const element of [...every, ...all(settings, `:scope > .panel, ${FOLD}`)]) {
    element.classList.toggle("not-found", !holdsMatch(element));
  }
  for (const fold of all(settings, FOLD).filter((each) => !each.open && holdsMatch(each))) {
    fold.open = true;
    openedBySearch.add(fold);
  }
  nothingFound.textContent = terms.length && !found.length ? nothingFound.dataset.words : "";
}

function unfold(target, folds) {
  for (let fold = target?.closest(folds); fold; fold = fold.parentElement.closest(folds)) {
    fold.open = true;
    openedBySearch.delete(fold);
  }
}

// A choice among radio buttons has no id of its own, so its first button stands for it.
const targetOf = ({ hash }) => document.getElementById(hash.slice(1)) ?? document.getElementById(`${hash.slice(1)}_0`);

// It is no setting, so it neither asks for new figures nor sends the form.
search.addEventListener("input", (event) => {
  event.stopPropagation();
  showMatches();
});
search.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.isComposing) event.preventDefault();
});

// What was changed among the results stays in sight when the search ends.
settings.addEventListener("input", ({ target }) => unfold(target, FOLD));

document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]');
  const target = link && targetOf(link);
  if (!target?.closest("#settings > *")) return;
  if (target.closest(".not-found")) {
    search.value = "";
    showMatches();
  }
  const wholeGroup = target.querySelector(":scope > .settings") ? null : target.querySelector(":scope > .rare");
  unfold(wholeGroup ?? target, "details");
  const shown = target.matches('[type="hidden"]') ? target.parentElement : target;
  if (target.id !== link.hash.slice(1) || shown !== target) shown.scrollIntoView();
});

// A change to one setting can put another, which is folded away, at fault.
document.querySelector("#figures").addEventListener("htmx:afterRequest", () => {
  for (const link of all(document, "#live-faults a")) unfold(targetOf(link), FOLD);
});

search.parentElement.hidden = false;
