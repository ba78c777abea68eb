"""When to collect garbage, which stalls every table.

Django leaves each request in a cycle. Those are collected in the lulls between requests, where a
few milliseconds hold up nobody, and no request is caught alive and taken for long-lived.

A full collection takes 200 ms with a thousand sockets. Python would make one every few seconds,
since each move's round counts as long-lived. Here it happens once memory has grown, which takes
minutes, or less under an overload that leaves no lulls.
"""

import asyncio
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

# For each generation, as `gc.set_threshold` takes them. The last is for an allocator that does
# not count its blocks.
LULL_THRESHOLDS = 1000, 4, 2500
# Python's own collections are left for when no lull comes.
BUSY_THRESHOLDS = 6000, 5, 2500
GROWTH = 1.3
# Counting the blocks takes milliseconds too.
SECONDS_BETWEEN_LOOKS = 5.0

_requests = 0


def take_over() -> None:
    """Call once the code is loaded, which stays for good and so need never be looked at."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(*BUSY_THRESHOLDS)


@contextmanager
def busy() -> Iterator[None]:
    """Around each request, on the event loop."""
    global _requests
    _requests += 1
    try:
        yield
    finally:
        _requests -= 1
        asyncio.get_running_loop().call_soon(_collect_in_a_lull)


def _collect_in_a_lull() -> None:
    is_due = [count >= most for count, most in zip(gc.get_count(), LULL_THRESHOLDS, strict=True)]
    if is_due[0] and not _requests:
        gc.collect(2 if is_due[2] else 1 if is_due[1] else 0)


async def run() -> None:
    """A job for as long as the server is up."""
    least = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
        blocks = sys.getallocatedblocks()
        if blocks > least * GROWTH:
            gc.collect()
            least = sys.getallocatedblocks()
        else:
            least = min(least, blocks)
