"""When to collect garbage in full, which stalls every table: with a thousand sockets, for 200 ms.

Python would do so every few seconds, since each move's round counts as long-lived. Here it happens
only once memory has grown, which takes minutes. Under overload it is sooner, as slow requests
outlive the young collections and Django leaves each one in a cycle.
"""

import asyncio
import gc
import sys

GROWTH = 1.15
SECONDS_BETWEEN_LOOKS = 1.0
# For an allocator that does not count its blocks.
MOST_YOUNG_COLLECTIONS = 500


def take_over() -> None:
    """Call once the code is loaded, which stays for good and so need never be looked at."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(2000, 10, MOST_YOUNG_COLLECTIONS)


async def run() -> None:
    """A job for as long as the server is up."""
    least = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
        if sys.getallocatedblocks() > least * GROWTH:
            gc.collect()
            least = sys.getallocatedblocks()
        else:
            least = min(least, sys.getallocatedblocks())
