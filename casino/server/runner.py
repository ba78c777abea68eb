"""uvicorn, as `cutcard serve`, `manage.py runserver` and the browser tests all run it."""

import asyncio
import logging
import signal
import socket
from collections.abc import Callable
from contextvars import Context
from types import FrameType

import uvicorn
from django.conf import settings

from casino.server.socket_protocol import PING_SECONDS, SocketProtocol
from casino.server.stopping import CANCEL_SECONDS, REQUEST_SECONDS, SOCKET_SECONDS
from casino.server.types import Application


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
        self.interruptions = 0
        config = uvicorn.Config(
            _application,
            factory=True,
            lifespan="on",
            ws=SocketProtocol,
            ws_ping_interval=PING_SECONDS,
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

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        # Start-up leaves a context variable for each URL resolver. Every request and socket would
        # inherit them, and asgiref copies each one at each hop between threads.
        Context().run(super().run, sockets)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.on_listening()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Only a second Ctrl-C hurries: a worker's first may come after its supervisor's word."""
        self.should_exit = True
        self.interruptions += sig == signal.SIGINT

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.on_stopping()
        cutting = asyncio.create_task(self._cut_off_stragglers())
        try:
            await super().shutdown(sockets)
        finally:
            cutting.cancel()

    async def _cut_off_stragglers(self) -> None:
        """They then end as any lost connection does. uvicorn would cancel them, with tracebacks."""
        clock = asyncio.get_running_loop().time
        began = clock()
        await asyncio.sleep(SOCKET_SECONDS)
        while True:
            is_late = self.interruptions > 1 or clock() - began > REQUEST_SECONDS
            for connection in list(self.server_state.connections):
                if is_late or not isinstance(connection, self.config.http_protocol_class):
                    connection.transport.abort()
            await asyncio.sleep(0.1)
