"""Requests take turns, in the order in which they came.

Python runs one thread at a time, so requests that run together all finish about as late as the last
would have. The two limits keep a slow or blocked request from holding up the others.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import lru_cache

# Enough for nearly any move. A request that takes longer goes on beside the next.
TURN_SECONDS = 0.03
# However long the line is. A full house's backlog must fit: let in all at once, its requests would
# each open a connection, and the server's memory would nearly double.
MOST_WAIT_SECONDS = 5.0


@lru_cache(maxsize=1)
def _line_of(loop: asyncio.AbstractEventLoop) -> asyncio.Lock:
    """A lock serves one loop, and a server that is started again has another."""
    return asyncio.Lock()


@asynccontextmanager
async def turn() -> AsyncIterator[None]:
    loop = asyncio.get_running_loop()
    line, has_turn = _line_of(loop), False
    with suppress(TimeoutError):
        async with asyncio.timeout(MOST_WAIT_SECONDS):
            has_turn = await line.acquire()

    def pass_on() -> None:
        nonlocal has_turn
        if has_turn:
            has_turn = False
            line.release()

    alarm = loop.call_later(TURN_SECONDS, pass_on)
    try:
        yield
    finally:
        alarm.cancel()
        pass_on()
