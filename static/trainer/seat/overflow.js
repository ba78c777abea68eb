// When the felt must scroll: says which way there is more, and brings what is new into sight.

// Padding and rounding, which hide nothing.
const SLACK = 4;
let [followed, isAsked] = ["", false];

function follow(felt) {
  const wanted = felt.querySelector("[aria-current]") ?? felt.querySelector(".felt-signal");
  if (wanted && wanted.id !== followed) {
    const [box, spot] = [felt, wanted.closest(".felt-spot")].map((each) => each?.getBoundingClientRect());
    const rail = felt.querySelector(".felt-base").offsetHeight;
    if (spot) felt.scrollTop += Math.min(spot.top - box.top, Math.max(0, spot.bottom - box.bottom + rail));
  }
  followed = wanted?.id ?? "";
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
