// Steps through a replay in place. Without this script its links load whole pages.

const replay = document.querySelector(".replay");
let steps = Promise.resolve();
let waiting = 0;

// A link is looked up when its turn comes, so five quick presses go five moves on.
function follow(id) {
  waiting += 1;
  steps = steps.then(async () => {
    const address = document.getElementById(id)?.href;
    try {
      if (address) await show(address);
    } catch {
      location.assign(address);
    }
    waiting -= 1;
  });
}

async function show(address) {
  const response = await fetch(address);
  if (!response.ok || response.redirected) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const focused = document.activeElement.id;
  for (const part of replay.querySelectorAll("[data-swapped]")) {
    part.replaceChildren(...page.getElementById(part.id).childNodes);
  }
  document.getElementById(focused)?.focus({ preventScroll: true });
  centreTheMove();
  if (focused.startsWith("move-")) {
    document.getElementById("replay-felt").scrollIntoView({ block: "nearest" });
  }
  // Safari throws if this is done too often, and the frame is shown either way.
  try {
    history.replaceState(null, "", address);
  } catch {}
}

function centreTheMove() {
  const list = replay.querySelector(".replay-round ol");
  const line = list.querySelector("[aria-current]") ?? list.lastElementChild;
  list.scrollTop = line.offsetTop - (list.clientHeight - line.offsetHeight) / 2;
}

const isModified = (event) => event.altKey || event.ctrlKey || event.metaKey;

replay.addEventListener("click", (event) => {
  const link = event.target.closest("nav a[id]");
  if (!link || isModified(event) || event.shiftKey) return;
  event.preventDefault();
  follow(link.id);
});

document.addEventListener("keydown", (event) => {
  const link = [...replay.querySelectorAll("[aria-keyshortcuts]")].find(
    (each) => each.getAttribute("aria-keyshortcuts").toLowerCase() === event.key.toLowerCase(),
  );
  if (!link || isModified(event)) return;
  event.preventDefault();
  // A key that is held down must stop the replay when it is let go.
  if (!(event.repeat && waiting)) follow(link.id);
});

centreTheMove();
