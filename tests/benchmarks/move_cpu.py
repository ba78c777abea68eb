"""The server's CPU for a move shown to seven viewers, and for an empty view."""

from itertools import cycle
from typing import NamedTuple

from tests.benchmarks.plain_server import EMPTY
from tests.benchmarks.seated import SeatedTable

# Short turns, so that whatever else slows the machine slows both alike.
PER_TURN = 200
WARM_UP_TURNS = 2


class Cost(NamedTuple):
    move_ms: float
    empty_ms: float

    @property
    def ratio(self):
        return self.move_ms / self.empty_ms


async def measure(server, cast, turns):
    """Whole rounds, one request at a time. The empty view gets the same players' POSTs."""
    tables = [SeatedTable(server.url, members) for members in cast]
    for table in tables:
        await table.arrive()
    next_table = cycle(tables)

    async def move():
        await next(next_table).move()

    async def nothing():
        bot, move = next(next_table).next_move()
        answer = await bot.wire.request("POST", EMPTY, move.fields)
        assert answer == (200, ""), answer

    async def seconds_for(request):
        before = server.cpu_seconds()
        for _ in range(PER_TURN):
            await request()
        return server.cpu_seconds() - before

    spent = [
        (await seconds_for(move), await seconds_for(nothing)) for _ in range(WARM_UP_TURNS + turns)
    ]
    for table in tables:
        await table.leave()
    columns = zip(*spent[WARM_UP_TURNS:], strict=True)
    return Cost(*(sum(seconds) * 1000 / (turns * PER_TURN) for seconds in columns))
