// A page's socket, kept open for as long as the page is.

const SILENCE = 25_000; // the server sends something every ten seconds
const POLL = 2000;
const FIRST_RETRY = 500;
const LONGEST_RETRY = 4000;
// While the line is down: how long one try may take, and the wait after a refusal.
const PATIENCE = 6000;
// Our server's own reasons for closing have codes from here up.
const REFUSALS = 4000;

function unpacked(blob) {
  return new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

// `onFrame` gets each frame, of which a table's new socket brings one. `onLine` hears whether the line
// is up, and the code if it was closed. While it is down, `poll` is called in the socket's place.
export function stayConnected(path, { onFrame, onLine, poll }) {
  const url = new URL(path, location);
  url.protocol = url.protocol.replace("http", "ws");
  // A large frame then comes compressed. Safari can unpack one from 16.4 on.
  if (window.DecompressionStream) url.searchParams.set("gzip", "1");
  let socket;
  let timer;
  let failures = 0;

  function after(milliseconds, action) {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  }

  // A line that has gone dead sends no close, so only its silence tells.
  function open() {
    socket = new WebSocket(url);
    socket.onclose = ({ code }) => startAnew(code);
    socket.onmessage = ({ data }) => {
      failures = 0;
      after(SILENCE, startAnew);
      onLine?.(true);
      if (data instanceof Blob) unpacked(data).then(onFrame);
      else if (data) onFrame(data);
    };
    after(failures ? PATIENCE : SILENCE, startAnew);
  }

  function startAnew(code) {
    socket.onmessage = null;
    socket.onclose = null;
    socket.close();
    // At random, so that a restarted server does not get every page at once.
    const wait = Math.min(FIRST_RETRY * 2 ** failures, LONGEST_RETRY) * Math.random();
    failures += 1;
    after(code >= REFUSALS ? PATIENCE : wait, open);
    onLine?.(false, code);
  }

  addEventListener("offline", () => startAnew());
  setInterval(() => failures && poll?.(), POLL);
  open();
  return { send: (text) => socket.send(text), startAnew };
}
