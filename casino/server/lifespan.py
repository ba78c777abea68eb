"""Runs background jobs for as long as the server is up."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from casino.server.types import Receive, Scope, Send

Job = Callable[[], Awaitable[None]]

logger = logging.getLogger(__name__)


class Lifespan:
    def __init__(self, *jobs: Job, restart_delay: float = 1) -> None:
        self.jobs = jobs
        self.restart_delay = restart_delay

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await receive()
        tasks = [asyncio.create_task(self._keep_running(job)) for job in self.jobs]
        try:
            await send({"type": "lifespan.startup.complete"})
            await receive()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        await send({"type": "lifespan.shutdown.complete"})

    async def _keep_running(self, job: Job) -> None:
        # Without its clock a server still answers, but every table waits for ever.
        while True:
            try:
                return await job()
            except Exception:
                logger.exception("A background job failed and will be started again")
                await asyncio.sleep(self.restart_delay)
