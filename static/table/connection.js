// Shows a lost connection, and keeps the table current by asking until the socket is back.

import { ask } from "../site/sending.js";
import { stayConnected } from "../site/socket.js";

const SIGNED_OUT = 4401;
const TOO_MANY_SOCKETS = 4429;

export function watchConnection(table, receive) {
  const offline = document.getElementById("offline");
  const lost = offline.textContent;
  let isPolling = false;

  function onLine(isUp, code) {
    offline.hidden = isUp;
    if (!isUp) offline.textContent = code === TOO_MANY_SOCKETS ? offline.dataset.tooMany : lost;
    if (code === SIGNED_OUT) poll();
  }

  async function poll() {
    if (isPolling) return;
    isPolling = true;
    const reply = await ask("frame/");
    isPolling = false;
    // Still cut off, which the notice says.
    if (!reply) return;
    // Signed out: the page itself leads to the sign-in form and back.
    if (reply.response.redirected || reply.response.status === 404) location.reload();
    else receive(reply.text);
  }

  stayConnected(table.dataset.socket, { onFrame: receive, onLine, poll });
}
