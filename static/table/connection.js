// Shows a lost connection, and keeps the table current by asking until the socket is back.

const POLL = 2000;
const SILENCE = 25000; // the server sends something every ten seconds

export function watchConnection(table, receive) {
  const offline = document.getElementById("offline");
  let heardAt = Date.now();
  let isOpen = false;

  htmx.config.wsReconnectDelay = (tries) => Math.min(500 * 2 ** tries, 5000) * (0.5 + Math.random());
  table.addEventListener("htmx:wsBeforeMessage", () => {
    heardAt = Date.now();
    isOpen = offline.hidden = true;
  });
  table.addEventListener("htmx:wsClose", (event) => {
    if (event.target.isConnected) isOpen = offline.hidden = false;
  });

  // htmx reconnects only after some kinds of close, and cannot tell a line that has gone dead.
  function startAnew() {
    heardAt = Date.now();
    isOpen = offline.hidden = false;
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

  setInterval(() => {
    if (Date.now() - heardAt > SILENCE) startAnew();
    if (!isOpen) ask();
  }, POLL);
}
