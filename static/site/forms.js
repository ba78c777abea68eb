// A form that posts is sent once, however often it is pressed while the next page is on its way.
// One with data-leads-to is safe to send twice, so it is sent until the server answers. Meanwhile
// the notice that data-notice names is shown.

import { askUntilAnswered, PATIENCE } from "./sending.js";

const timers = new WeakMap();
let pending;

// Attributes, because a field named "action" or "method" hides the form's property.
export const methodOf = (form, button) => button?.getAttribute("formmethod") ?? form.getAttribute("method");

function release(form) {
  clearTimeout(timers.get(form));
  form.removeAttribute("data-sending");
}

// No button is disabled, which would drop its name and value. A page is not told of a download,
// a stall or Stop, so only time can end the hold then.
function hold(form) {
  clearTimeout(timers.get(form));
  form.toggleAttribute("data-sending", true);
  timers.set(form, setTimeout(() => release(form), PATIENCE));
}

function giveUp() {
  if (!pending) return;
  pending.stop.abort();
  pending.notice.hidden = true;
  release(pending.form);
  pending = undefined;
}

export async function sendUntilAnswered(form) {
  giveUp();
  const notice = document.getElementById(form.dataset.notice);
  const stop = new AbortController();
  pending = { form, notice, stop };
  form.toggleAttribute("data-sending", true);
  // Following the redirect here would use up the messages that are meant for the next page.
  const request = { method: "POST", body: new URLSearchParams(new FormData(form)), redirect: "manual" };
  const reply = await askUntilAnswered(form.getAttribute("action"), request, () => (notice.hidden = false), stop.signal);
  if (!reply) return;
  giveUp();
  hold(form);
  if (reply.response.type === "opaqueredirect") location.assign(form.dataset.leadsTo);
  // Refused: the server's own page says why.
  else form.submit();
}

// On the window, so that a page's own handlers have had their turn.
addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  // Whoever goes on to something else no longer wants to leave.
  if (form !== pending?.form) giveUp();
  if (event.defaultPrevented || methodOf(form, submitter) !== "post") return;
  if (form.hasAttribute("data-sending")) return event.preventDefault();
  if (!form.dataset.leadsTo) return hold(form);
  event.preventDefault();
  sendUntilAnswered(form);
});

addEventListener("close", ({ target }) => pending && target.contains(pending.form) && giveUp(), { capture: true });

// Back may bring the page back just as it was left.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  giveUp();
  document.querySelectorAll("form[data-sending]").forEach(release);
});
