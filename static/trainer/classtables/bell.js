// The table's socket, used only to hear that something has changed.

const RETRY = 2000;
const SILENCE = 25_000; // the server sends something every ten seconds

// `ring` gets the table's version, or nothing when the socket cannot say.
export function listen(ring) {
  const url = new URL(document.getElementById("class-table").dataset.socket, location);
  url.protocol = url.protocol.replace("http", "ws");
  const socket = new WebSocket(url);
  let silence = setTimeout(startAnew, SILENCE);

  function startAnew() {
    clearTimeout(silence);
    socket.onmessage = socket.onclose = null;
    socket.close();
    setTimeout(() => {
      ring();
      listen(ring);
    }, RETRY);
  }

  socket.onclose = startAnew;
  socket.onmessage = ({ data }) => {
    clearTimeout(silence);
    silence = setTimeout(startAnew, SILENCE);
    const version = /id="state"[^>]* data-version=(\d+)/.exec(data)?.[1];
    if (version) ring(Number(version));
  };
}
