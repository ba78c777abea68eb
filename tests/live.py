"""The real ASGI application on uvicorn, in a thread of the test process."""

import threading
from contextlib import contextmanager

from channels.layers import channel_layers

from casino.server.listener import addresses_to_open, listen
from casino.server.runner import Server
from tests.processes import PATIENCE


@contextmanager
def live_server():
    """Yield the base URL of a server that has its sockets and its clock running."""
    # The in-memory layer's queues belong to the event loop of the server before.
    channel_layers.backends.clear()
    listening = threading.Event()
    server = Server(on_listening=listening.set)
    server.config.load()
    with listen("127.0.0.1", 0) as listener:
        url = addresses_to_open(listener)[0]
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            assert listening.wait(PATIENCE), "The server did not start"
            yield url
        finally:
            server.should_exit = True
            thread.join(PATIENCE)
