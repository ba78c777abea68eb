import asyncio
import gc
import sys
import weakref

import pytest

from casino.server import collector


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.mark.parametrize(("blocks_later", "is_collected"), [(1250, False), (1350, True)])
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


@pytest.fixture
def no_collections_but_ours():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


async def _request_that_leaves_garbage(cycles):
    with collector.busy():
        garbage = [weakref.ref(Cycle()) for _ in range(cycles)]
    await asyncio.sleep(0)
    return garbage[0]


@pytest.mark.parametrize(("cycles", "is_collected"), [(1, False), (2000, True)])
def test_young_garbage_goes_after_a_request_once_there_is_enough(
    no_collections_but_ours, cycles, is_collected
):
    garbage = asyncio.run(_request_that_leaves_garbage(cycles))
    assert (garbage() is None) == is_collected


def test_young_garbage_waits_for_the_last_request_even_if_it_fails(no_collections_but_ours):
    async def overlap():
        with pytest.raises(ZeroDivisionError), collector.busy():
            garbage = await _request_that_leaves_garbage(2000)
            was_kept = garbage() is not None
            raise ZeroDivisionError
        await asyncio.sleep(0)
        return was_kept, garbage()

    assert asyncio.run(overlap()) == (True, None)


@pytest.mark.parametrize(("generation", "lulls"), [(0, 3), (1, 7)])
def test_lulls_come_to_the_older_generations_too(
    no_collections_but_ours, monkeypatch, generation, lulls
):
    monkeypatch.setattr(collector, "LULL_THRESHOLDS", (1000, 2, 2))
    survivor = Cycle()
    gc.collect(generation)
    garbage = weakref.ref(survivor)
    del survivor

    asyncio.run(_request_that_leaves_garbage(2000))
    assert garbage() is not None
    for _ in range(lulls):
        asyncio.run(_request_that_leaves_garbage(2000))
    assert garbage() is None
