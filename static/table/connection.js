// Shows a lost connection, and keeps the table current by asking until the socket is back.

import { forgetNoAnswer } from "./refusal.js";

const POLL = 2000;
const SILENCE = 25000; // the server sends something every ten seconds
const LONGEST_RETRY = 4000;
const SIGNED_OUT = 4401;
const TOO_MANY_SOCKETS = 4429;

export function watchConnection(table, receive) {
  const offline = document.getElementById("offline");
  const lost = offline.textContent;
  let lastSign = Date.now();

  htmx.config.wsReconnectDelay = (tries) => Math.min(500 * 2 ** tries, LONGEST_RETRY) * Math.random();
  table.addEventListener("htmx:wsBeforeMessage", () => {
    lastSign = Date.now();
    if (!offline.hidden) forgetNoAnswer();
    offline.hidden = true;
  });
  table.addEventListener("htmx:wsClose", ({ detail: { event } }) => {
    lastSign = Date.now();
    offline.textContent = event.code === TOO_MANY_SOCKETS ? offline.dataset.tooMany : lost;
    offline.hidden = false;
    if (event.code === SIGNED_OUT) ask();
  });

  // htmx reconnects only after some kinds of close, and cannot tell a line that has gone dead.
  function startAnew() {
    lastSign = Date.now();
    offline.hidden = false;
    const socket = document.getElementById("socket");
    htmx.swap(socket, socket.outerHTML, { swapStyle: "outerHTML" });
  }

  async function ask() {
    try {
      const response = await fetch("frame/");
      // Signed out: the page itself leads to the sign-in form and back.
      if (response.redirected || response.status === 404) location.reload();
      else receive(await response.text());
    } catch {
      // Still cut off, which the notice says.
    }
  }

  addEventListener("offline", startAnew);
  setInterval(() => {
    if (Date.now() - lastSign > (offline.hidden ? SILENCE : LONGEST_RETRY + POLL)) startAnew();
    if (!offline.hidden) ask();
  }, POLL);
}
