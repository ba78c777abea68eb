// When the felt must scroll: says which way there is more, and brings what is new into sight.

// Padding and rounding, which hide nothing.
const SLACK = 4;
let [followed, isAsked] = ["", false];

// A spot is followed when its turn comes, and again if its cards make it taller.
function follow(felt) {
  const wanted = ["[aria-current]", ".felt-signal", ".felt-said"].map((each) => felt.querySelector(each)).find(Boolean);
  const spot = wanted?.closest(".felt-spot");
  const seen = spot ? `${spot.id} ${wanted.id} ${spot.offsetHeight}` : "";
  if (spot && seen !== followed) {
    const rail = felt.querySelector(".felt-base").offsetHeight;
    const fits = spot.offsetHeight + rail <= felt.clientHeight;
    const shown = fits ? spot : (wanted.closest(".has-split .shared-hand") ?? wanted);
    const [outer, inner] = [felt, shown].map((each) => each.getBoundingClientRect());
    felt.scrollTop += Math.min(inner.top - outer.top, Math.max(0, inner.bottom - outer.bottom + rail));
  }
  followed = seen;
}

function look() {
  isAsked = false;
  const felt = document.getElementById("seat-felt");
  if (!felt) return;
  follow(felt);
  // The felt's own attributes are redrawn with every frame.
  felt.parentElement.toggleAttribute("data-more-above", felt.scrollTop > SLACK);
  felt.parentElement.toggleAttribute("data-more-below", felt.scrollHeight - felt.clientHeight - felt.scrollTop > SLACK);
}

function lookSoon() {
  if (!isAsked) requestAnimationFrame(look);
  isAsked = true;
}

new MutationObserver(lookSoon).observe(document.body, { childList: true, subtree: true, attributeFilter: ["aria-current"] });
document.addEventListener("scroll", lookSoon, { capture: true, passive: true });
for (const change of ["resize", "load"]) addEventListener(change, lookSoon);
lookSoon();
