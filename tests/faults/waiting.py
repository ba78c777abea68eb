"""Every wait here is for a condition. The limit only ends a run that would hang."""

import asyncio
import time
from contextlib import closing

from tests.bots.wire import Wire
from tests.processes import PATIENCE


async def comes_true(condition, every=0.02, patience=PATIENCE):
    give_up = time.monotonic() + patience
    while not condition():
        if time.monotonic() > give_up:
            return False
        await asyncio.sleep(every)
    return True


async def until(condition, what, every=0.02):
    if not await comes_true(condition, every):
        raise TimeoutError(f"Waited in vain until {what}.")


async def health_becomes(server, status):
    async with asyncio.timeout(PATIENCE):
        while True:
            with closing(Wire(server.url, {})) as wire:
                if (await wire.request("GET", "/healthz")).status == status:
                    return
            await asyncio.sleep(0.1)
