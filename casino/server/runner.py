"""uvicorn, as `cutcard serve`, `manage.py runserver` and the browser tests all run it."""

import asyncio
import logging
import signal
import socket
import time
from collections.abc import Callable
from types import FrameType

import uvicorn
from django.conf import settings

from casino.server.stopping import CANCEL_SECONDS, REQUEST_SECONDS, SOCKET_SECONDS
from casino.server.types import Application

# Pings only find viewers who are gone. At uvicorn's 20 seconds they took 4% of a busy server.
PING_SECONDS = 60
PONG_SECONDS = 20


def _application() -> Application:
    from casino.asgi import application
    from casino.server.health import Health

    return Health(application)


class Server(uvicorn.Server):
    def __init__(
        self,
        on_listening: Callable[[], object],
        access_log: bool = False,
        on_stopping: Callable[[], object] = lambda: None,
    ) -> None:
        self.on_listening, self.on_stopping = on_listening, on_stopping
        self.interruptions, self.requests_end_at = 0, float("inf")
        config = uvicorn.Config(
            _application,
            factory=True,
            lifespan="on",
            ws="websockets-sansio",
            # It would add a tenth to a move, and 40 KB to a socket. The table packs large frames.
            ws_per_message_deflate=False,
            ws_ping_interval=PING_SECONDS,
            ws_ping_timeout=PONG_SECONDS,
            ws_max_size=settings.SOCKET_MESSAGE_MAX_BYTES,
            timeout_graceful_shutdown=CANCEL_SECONDS,
            # Off by default: it would hold a line for every move.
            access_log=access_log,
            log_config=None,
            log_level="info" if access_log else max(settings.LOG_LEVEL, logging.WARNING),
            # Sign-ins are throttled by address, so a client must not be able to name its own.
            proxy_headers=bool(settings.TRUSTED_PROXIES),
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            server_header=False,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.cutting = asyncio.create_task(self._cut_off_stragglers())
        self.on_listening()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Only a second Ctrl-C hurries: a worker's first may come after its supervisor's word."""
        self.should_exit = True
        self.interruptions += sig == signal.SIGINT

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.on_stopping()
        self.requests_end_at = time.monotonic() + REQUEST_SECONDS
        await super().shutdown(sockets)

    async def _cut_off_stragglers(self) -> None:
        """They then end as any lost connection does.

        uvicorn closes a socket only once its viewer has read all that was sent, which may be
        never. At a stop it would cancel a late request, with a traceback.
        """
        while True:
            closing = [
                connection
                for connection in self.server_state.connections
                if connection.transport.is_closing()
                and not isinstance(connection, self.config.http_protocol_class)
            ]
            await asyncio.sleep(SOCKET_SECONDS / 2)
            is_late = self.interruptions > 1 or time.monotonic() > self.requests_end_at
            still_open = self.server_state.connections
            for connection in list(still_open) if is_late else still_open.intersection(closing):
                connection.transport.abort()
