// When the felt or the advice must scroll: says which way there is more, and brings what is new into sight.

// Padding and rounding, which hide nothing.
const SLACK = 4;
let [followed, isAsked] = ["", false];

// A spot is followed when its turn comes, and again if its cards make it taller or the felt is lower.
function follow(felt) {
  // The places must stay where they were when a finger set out for them.
  if (felt.closest("[data-gesturing]")) return;
  const wanted = ["[aria-current]", ".felt-signal", ".felt-said"].map((each) => felt.querySelector(each)).find(Boolean);
  const spot = wanted?.closest(".felt-spot");
  const seen = spot ? `${spot.id} ${wanted.id} ${spot.offsetHeight} ${felt.clientHeight}` : "";
  if (spot && seen !== followed) {
    const rail = felt.querySelector(".felt-base").offsetHeight;
    const fits = spot.offsetHeight + rail <= felt.clientHeight;
    const shown = fits ? spot : (wanted.closest(".has-split .shared-hand") ?? wanted);
    const [outer, inner] = [felt, shown].map((each) => each.getBoundingClientRect());
    felt.scrollTop += Math.min(inner.top - outer.top, Math.max(0, inner.bottom - outer.bottom + rail));
  }
  followed = seen;
}

// Its own attributes are redrawn with every frame, so its parent is marked.
function mark(box) {
  box.parentElement.toggleAttribute("data-more-above", box.scrollTop > SLACK);
  box.parentElement.toggleAttribute("data-more-below", box.scrollHeight - box.clientHeight - box.scrollTop > SLACK);
}

function look() {
  isAsked = false;
  const advice = document.getElementById("seat-advice");
  if (advice) mark(advice);
  const felt = document.getElementById("seat-felt");
  if (!felt) return;
  follow(felt);
  mark(felt);
}

function lookSoon() {
  if (!isAsked) requestAnimationFrame(look);
  isAsked = true;
}

const attributeFilter = ["aria-current", "data-gesturing"];
new MutationObserver(lookSoon).observe(document.body, { childList: true, subtree: true, attributeFilter });
// A mistake's advice takes its height from the felt.
const sizes = new ResizeObserver(lookSoon);
for (const box of document.querySelectorAll("#seat-advice, #seat-felt")) sizes.observe(box);
document.addEventListener("scroll", lookSoon, { capture: true, passive: true });
for (const change of ["resize", "load"]) addEventListener(change, lookSoon);
lookSoon();
