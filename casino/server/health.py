"""/healthz. It comes before Django, whose threads may all be waiting for the database.

So it also needs no session, no known host name and no HTTPS.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor

from channels.db import database_sync_to_async
from django.conf import settings
from django.db import connection

from casino.server import disk
from casino.server.types import Application, Receive, Scope, Send, answer
from tables.live.clock import sweep
from tables.live.sockets import relay
from tables.models import Table

PATIENCE_SECONDS = 2
# The clock sweeps twice a second.
STALE_SECONDS = 10
OK, FAILING, SILENT = "ok", "failing", "no answer"

Check = Callable[[], Awaitable[bool]]


class Health:
    def __init__(self, application: Application) -> None:
        self.application = application
        self.threads = ThreadPoolExecutor(2, "health")
        self.checks: dict[str, Check] = {
            "database": self._in_a_thread(_database_answers),
            "disk": self._in_a_thread(_disk_has_room),
            "channel_layer": relay.message_comes_back,
            "clock": _clock_sweeps,
        }
        self.attempts: dict[str, asyncio.Task[str]] = {}

    def _in_a_thread(self, check: Callable[[], bool]) -> Check:
        return database_sync_to_async(check, thread_sensitive=False, executor=self.threads)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] not in ("/healthz", "/healthz/"):
            await self.application(scope, receive, send)
            return
        # One attempt at a time, shared by all who ask, so that nothing piles up behind a hang.
        for name, check in self.checks.items():
            if name not in self.attempts or self.attempts[name].done():
                self.attempts[name] = asyncio.create_task(_outcome_of(check))
        attempts = dict(self.attempts)
        await asyncio.wait(attempts.values(), timeout=PATIENCE_SECONDS)
        parts = {name: each.result() if each.done() else SILENT for name, each in attempts.items()}
        is_well = set(parts.values()) == {OK}
        report = json.dumps({"status": OK if is_well else FAILING, **parts})
        await answer(send, 200 if is_well else 503, "application/json", f"{report}\n")


async def _outcome_of(check: Check) -> str:
    try:
        return OK if await check() else FAILING
    except Exception:
        # The reason may name a host or a user, and anyone may ask.
        return FAILING


def _database_answers() -> bool:
    Table.objects.exists()
    return True


def _disk_has_room() -> bool:
    if connection.vendor == "sqlite":
        disk.try_writing(settings.DATA_FOLDER)
    return not disk.has_refused_lately()


async def _clock_sweeps() -> bool:
    # A server listens a moment before its first sweep ends.
    for _ in range(PATIENCE_SECONDS * 10):
        if (seconds := sweep.seconds_since_sweep()) is not None:
            return seconds < STALE_SECONDS
        await asyncio.sleep(0.05)
    return False
