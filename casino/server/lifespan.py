"""Runs a background job for as long as the server is up."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from casino.server.types import Receive, Scope, Send

logger = logging.getLogger(__name__)


class Lifespan:
    def __init__(self, job: Callable[[], Awaitable[None]], restart_delay: float = 1) -> None:
        self.job = job
        self.restart_delay = restart_delay

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await receive()
        task = asyncio.create_task(self._keep_running())
        try:
            await send({"type": "lifespan.startup.complete"})
            await receive()
        finally:
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task
        await send({"type": "lifespan.shutdown.complete"})

    async def _keep_running(self) -> None:
        # Without its clock a server still answers, but every table waits for ever.
        while True:
            try:
                return await self.job()
            except Exception:
                logger.exception("The background job failed and will be started again")
                await asyncio.sleep(self.restart_delay)
