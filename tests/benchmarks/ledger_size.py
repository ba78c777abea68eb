"""What a move, the lobby and a statement cost with a long ledger, and with a short one."""

from contextlib import ExitStack
from itertools import cycle

import uvloop

from tests.benchmarks.past_rounds import add_past
from tests.benchmarks.rig import running, scratch_casino
from tests.benchmarks.seated import SeatedTable, seat_tables
from tests.benchmarks.side_by_side import compare

# Few enough that the short ledger still gives each player several pages of statement.
TABLES = 3
# How long each is sent for. Moves get longer, since the cards make one unlike the next.
SECONDS = {"move": 30, "lobby": 10, "statement": 10, "deep_statement": 10}


class Casino:
    """Has a method for each key of SECONDS. The players whose past it is take turns."""

    def __init__(self, stack, database, entries):
        environment = stack.enter_context(scratch_casino(database))
        cast = seat_tables(environment, TABLES)
        self.past = add_past(environment, entries=entries)
        self.server = stack.enter_context(running(environment))
        self.tables = [SeatedTable(self.server.url, members) for members in cast]
        self.next_table = cycle(self.tables)
        self.next_bot = cycle([bot for table in self.tables for bot in table.bots])

    async def move(self):
        await next(self.next_table).send()

    async def lobby(self):
        await _page(next(self.next_bot), "/tables/", 'id="back-')

    async def statement(self):
        await _page(next(self.next_bot), "/wallet/", 'rel="next"')

    async def deep_statement(self):
        """The last full page, with almost all of the ledger in front of it."""
        bot = next(self.next_bot)
        before = self.past.early_entries[bot.member.user_id]
        await _page(bot, f"/wallet/?before={before}", 'rel="next"')


async def _page(bot, path, expected):
    answer = await bot.wire.request("GET", path)
    bot.wire.close()
    if answer.status != 200 or expected not in answer.text:
        raise RuntimeError(f"{path} got {answer.status}: {answer.text[:300]}")


async def _compare(casinos):
    tables = [table for casino in casinos for table in casino.tables]
    for table in tables:
        await table.arrive()
    servers = [casino.server for casino in casinos]
    comparisons = {
        name: await compare(servers, [getattr(casino, name) for casino in casinos], seconds)
        for name, seconds in SECONDS.items()
    }
    for table in tables:
        await table.leave()
    return comparisons


def measure(database, small=10_000, large=1_000_000):
    """Two casinos that differ only in how many entries their ledgers hold."""
    with ExitStack() as stack:
        return uvloop.run(_compare([Casino(stack, database, size) for size in (large, small)]))
