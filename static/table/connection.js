// Shows a lost connection, and keeps the table current by asking until the socket is back.

import { ask } from "../site/sending.js";

const POLL = 2000;
const SILENCE = 25000; // the server sends something every ten seconds
const LONGEST_RETRY = 4000;
const SIGNED_OUT = 4401;
const TOO_MANY_SOCKETS = 4429;

export function watchConnection(table, receive) {
  const offline = document.getElementById("offline");
  const lost = offline.textContent;
  let lastSign = Date.now();
  let isPolling = false;

  htmx.config.wsReconnectDelay = (tries) => Math.min(500 * 2 ** tries, LONGEST_RETRY) * Math.random();
  table.addEventListener("htmx:wsBeforeMessage", () => {
    lastSign = Date.now();
    offline.hidden = true;
  });
  table.addEventListener("htmx:wsClose", ({ detail: { event } }) => {
    lastSign = Date.now();
    offline.textContent = event.code === TOO_MANY_SOCKETS ? offline.dataset.tooMany : lost;
    offline.hidden = false;
    if (event.code === SIGNED_OUT) poll();
  });

  // htmx reconnects only after some kinds of close, and cannot tell a line that has gone dead.
  function startAnew() {
    lastSign = Date.now();
    offline.hidden = false;
    const socket = document.getElementById("socket");
    htmx.swap(socket, socket.outerHTML, { swapStyle: "outerHTML" });
  }

  async function poll() {
    isPolling = true;
    const reply = await ask("frame/");
    isPolling = false;
    // Still cut off, which the notice says.
    if (!reply) return;
    // Signed out: the page itself leads to the sign-in form and back.
    if (reply.response.redirected || reply.response.status === 404) location.reload();
    else receive(reply.text);
  }

  addEventListener("offline", startAnew);
  setInterval(() => {
    if (Date.now() - lastSign > (offline.hidden ? SILENCE : LONGEST_RETRY + POLL)) startAnew();
    if (!offline.hidden && !isPolling) poll();
  }, POLL);
}
