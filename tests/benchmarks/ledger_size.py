"""What a move, the lobby and a statement cost with a long ledger, and with a short one."""

import asyncio
import sys
import time
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import psutil
import psycopg

from tests.benchmarks.past_rounds import add_past
from tests.benchmarks.rig import running, scratch_casino
from tests.benchmarks.seated import SeatedTable
from tests.bots.cast import seat_players

# Few enough that the short ledger still gives each player several pages of statement.
TABLES = 3
# The longest that a table's clocks may be. They must not run out during the other casino's turn.
CLOCK_SECONDS = 600
PER_TURN = 50


class Cost(NamedTuple):
    """Of one request. The CPU is the server's, with PostgreSQL's if that is the database."""

    cpu_ms: float
    elapsed_ms: float


class Growth(NamedTuple):
    small: Cost
    large: Cost

    @property
    def cpu_ratio(self):
        return self.large.cpu_ms / self.small.cpu_ms

    @property
    def elapsed_ratio(self):
        return self.large.elapsed_ms / self.small.elapsed_ms


class Growths(NamedTuple):
    move: Growth
    lobby: Growth
    statement: Growth
    deep_statement: Growth


def _postmaster(url):
    with psycopg.connect(url) as connection:
        (folder,) = connection.execute("SHOW data_directory").fetchone()
    return psutil.Process(int(Path(folder, "postmaster.pid").read_text().split()[0]))


def _cpu_seconds_of(postmaster):
    """A child that ends hands its time to its parent, so the count is then taken again."""
    while True:
        try:
            own = postmaster.cpu_times()
            children = sum(sum(child.cpu_times()[:2]) for child in postmaster.children())
        except psutil.NoSuchProcess:
            if not postmaster.is_running():
                raise
        else:
            if postmaster.cpu_times().children_user == own.children_user:
                return sum(own[:4]) + children


class Casino:
    """Has a method for each field of Growths. The players whose past it is take turns."""

    def __init__(self, stack, database, entries):
        environment = stack.enter_context(scratch_casino(database))
        cast = seat_players(environment, TABLES, seconds=CLOCK_SECONDS)
        self.past = add_past(environment, entries=entries)
        self.server = stack.enter_context(running(environment))
        url = environment.get("DATABASE_URL")
        self.postmaster = _postmaster(url) if url else None
        self.tables = [SeatedTable(self.server.url, members) for members in cast]
        self.next_table = cycle(self.tables)
        self.next_bot = cycle([bot for table in self.tables for bot in table.bots])

    def cpu_seconds(self):
        database = _cpu_seconds_of(self.postmaster) if self.postmaster else 0
        return self.server.cpu_seconds() + database

    async def move(self):
        await next(self.next_table).move()

    async def lobby(self):
        await _page(next(self.next_bot), "/tables/", 'id="back-')

    async def statement(self):
        await _page(next(self.next_bot), "/wallet/", 'rel="next"')

    async def deep_statement(self):
        """The last full page, with almost all of the ledger in front of it."""
        bot = next(self.next_bot)
        before = self.past.early_entries[bot.member.user_id]
        await _page(bot, f"/wallet/?before={before}", 'rel="next"')

    async def turn(self, name):
        request = getattr(self, name)
        # A connection that has idled may be closed by the server just as it is used.
        for table in self.tables:
            for bot in table.bots:
                bot.wire.close()
                await bot.wire.open()
        cpu, started = self.cpu_seconds(), time.perf_counter()
        for _ in range(PER_TURN):
            await request()
        elapsed = time.perf_counter() - started
        return Cost((self.cpu_seconds() - cpu) * 1000 / PER_TURN, elapsed * 1000 / PER_TURN)


async def _page(bot, path, expected):
    answer = await bot.wire.request("GET", path)
    if answer.status != 200 or expected not in answer.text:
        raise RuntimeError(f"{path} got {answer.status}: {answer.text[:300]}")


async def _growth(small, large, name, turns):
    """Short turns, in an order that flips, so that whatever slows the machine slows both alike."""
    costs = {small: [], large: []}
    for casino in costs:
        await casino.turn(name)
    for turn in range(turns):
        for casino in (large, small) if turn % 2 else (small, large):
            costs[casino].append(await casino.turn(name))
    return Growth(
        *(Cost(*(sum(ms) / turns for ms in zip(*each, strict=True))) for each in costs.values())
    )


async def _growths(small, large, turns):
    tables = small.tables + large.tables
    for table in tables:
        await table.arrive()
    # Moves get more turns, since the cards make one unlike the next.
    growths = [
        await _growth(small, large, name, turns * 3 if name == "move" else turns)
        for name in Growths._fields
    ]
    for table in tables:
        await table.leave()
    return Growths(*growths)


def measure(database, small=10_000, large=1_000_000, turns=6):
    """Two casinos that differ only in how many entries their ledgers hold."""
    with ExitStack() as stack:
        casinos = [Casino(stack, database, entries) for entries in (small, large)]
        return asyncio.run(_growths(*casinos, turns))


if __name__ == "__main__":
    for name, growth in measure(sys.argv[1], *map(int, sys.argv[2:]))._asdict().items():
        print(
            f"{name:15} CPU {growth.small.cpu_ms:.1f} to {growth.large.cpu_ms:.1f} ms: "
            f"{growth.cpu_ratio:.2f}. Elapsed {growth.small.elapsed_ms:.1f} to "
            f"{growth.large.elapsed_ms:.1f} ms: {growth.elapsed_ratio:.2f}."
        )
