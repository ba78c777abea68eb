"""/healthz. It comes before Django, so it needs no session, no known host name and no HTTPS."""

import asyncio
import json
import secrets
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings
from django.db import connection

from casino.server import disk
from casino.server.types import Application, Receive, Scope, Send
from tables.live.clock import sweep

PATHS = ("/healthz", "/healthz/")
PATIENCE_SECONDS = 2
# The clock sweeps twice a second.
STALE_SECONDS = 10
OK, FAILING, SILENT = "ok", "failing", "no answer"


class Probe:
    """One attempt at a time, shared by all who ask, so that nothing piles up behind a hang."""

    def __init__(self, check: Callable[[], Awaitable[bool]]) -> None:
        self.check = check
        self.attempt: asyncio.Task[str] | None = None

    async def result(self) -> str:
        if self.attempt is None or self.attempt.done():
            self.attempt = asyncio.create_task(self._try())
        attempt = self.attempt
        await asyncio.wait([attempt], timeout=PATIENCE_SECONDS)
        return attempt.result() if attempt.done() else SILENT

    async def _try(self) -> str:
        try:
            return OK if await self.check() else FAILING
        except Exception:
            # The reason may name a host or a user, and anyone may ask.
            return FAILING


class Health:
    def __init__(self, application: Application) -> None:
        self.application = application
        self.probes = {
            "database": Probe(self._database_answers),
            "disk": Probe(self._disk_has_room),
            "channel_layer": Probe(self._message_comes_back),
            "clock": Probe(_clock_sweeps),
        }
        # Its own, since the shared threads may all be waiting for the database.
        self.thread = ThreadPoolExecutor(1, "health")
        self.disk_thread = ThreadPoolExecutor(1, "health-disk")
        self.channel = ""
        self.hearing: asyncio.Task[Any] | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] not in PATHS:
            await self.application(scope, receive, send)
            return
        results = await asyncio.gather(*(probe.result() for probe in self.probes.values()))
        is_well = set(results) == {OK}
        report = {"status": OK if is_well else FAILING}
        body = json.dumps(report | dict(zip(self.probes, results, strict=True))).encode() + b"\n"
        headers = [
            (b"content-type", b"application/json"),
            (b"content-length", str(len(body)).encode()),
            (b"cache-control", b"no-store"),
        ]
        status = 200 if is_well else 503
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": body})

    async def _database_answers(self) -> bool:
        return await asyncio.get_running_loop().run_in_executor(self.thread, _read_a_row)

    async def _disk_has_room(self) -> bool:
        if connection.vendor == "sqlite":
            loop = asyncio.get_running_loop()
            await loop.run_in_executor(self.disk_thread, disk.try_writing, settings.DATA_FOLDER)
        return not disk.has_refused_lately()

    async def _message_comes_back(self) -> bool:
        """The channel is kept, so that this also shows whether subscriptions outlived an outage."""
        layer = get_channel_layer()
        assert layer is not None
        self.channel = self.channel or await layer.new_channel()
        message = {"type": "health", "nonce": secrets.token_hex(8)}
        # Again and again, since Redis drops what is sent before a subscription has taken effect.
        for _ in range(PATIENCE_SECONDS * 5):
            await layer.send(self.channel, message)
            while True:
                self.hearing = self.hearing or asyncio.create_task(layer.receive(self.channel))
                await asyncio.wait([self.hearing], timeout=0.2)
                if not self.hearing.done():
                    break
                heard, self.hearing = self.hearing, None
                if heard.result() == message:
                    return True
        return False


def _read_a_row() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
            return cursor.fetchone() is not None
    finally:
        connection.close()


async def _clock_sweeps() -> bool:
    # A server listens a moment before its first sweep ends.
    for _ in range(PATIENCE_SECONDS * 10):
        if (seconds := sweep.seconds_since_sweep()) is not None:
            return seconds < STALE_SECONDS
        await asyncio.sleep(0.05)
    return False
