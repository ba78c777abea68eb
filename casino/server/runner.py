"""uvicorn, as `cutcard serve`, `manage.py runserver` and the browser tests all run it."""

import socket
from collections.abc import Callable
from ipaddress import ip_address

import uvicorn
from django.conf import settings


class Server(uvicorn.Server):
    def __init__(self, on_listening: Callable[[], object], access_log: bool = False) -> None:
        self.on_listening = on_listening
        config = uvicorn.Config(
            "casino.asgi:application",
            lifespan="on",
            ws_max_size=settings.SOCKET_MESSAGE_MAX_BYTES,
            timeout_graceful_shutdown=5,
            # Off by default: it would hold the first admin's link, and a line for every move.
            access_log=access_log,
            log_config=None,
            log_level="info" if access_log else "warning",
            # Sign-ins are throttled by address, so a client must not be able to name its own.
            proxy_headers=False,
            server_header=False,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.on_listening()


def allow_hosts_of(listener: socket.socket) -> None:
    """Let Django answer to the names under which the socket can be reached."""
    host = listener.getsockname()[0]
    # A network may know this machine by any name. Loopback stays strict, against DNS rebinding.
    settings.ALLOWED_HOSTS = [
        *settings.ALLOWED_HOSTS,
        host if ip_address(host).is_loopback else "*",
    ]
