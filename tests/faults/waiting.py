"""Every wait here is for a condition. The limit only ends a run that would hang."""

import asyncio
import time

PATIENCE = 90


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
