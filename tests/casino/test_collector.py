import asyncio
import gc
import sys
import weakref

import pytest

from casino.server import collector


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.mark.parametrize(("blocks_later", "is_collected"), [(1100, False), (1200, True)])
def test_old_garbage_goes_once_memory_has_grown(monkeypatch, blocks_later, is_collected):
    blocks = 1000
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: blocks)
    monkeypatch.setattr(collector, "SECONDS_BETWEEN_LOOKS", 0)

    async def grow():
        nonlocal blocks
        job = asyncio.create_task(collector.run())
        await asyncio.sleep(0)
        garbage = weakref.ref(Cycle())
        blocks = blocks_later
        for _ in range(3):
            await asyncio.sleep(0)
        job.cancel()
        return garbage() is None

    gc.disable()
    try:
        assert asyncio.run(grow()) == is_collected
    finally:
        gc.enable()
