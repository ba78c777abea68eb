"""The bots of every table, playing at once."""

import asyncio
import random
from collections import Counter
from contextlib import asynccontextmanager

from tests.faults.player import Player
from tests.faults.record import Record
from tests.faults.waiting import until

DAWDLING = 0.15


class Crowd:
    def __init__(self, servers, tables, seed, slow_tables):
        """At the first `slow_tables`, players sometimes let the clock decide."""
        self.servers, self.record = servers, Record()
        self.table_ids = [members[0].table_id for members in tables]
        self.brisk_table_ids = self.table_ids[slow_tables:]
        self.backed_table_ids = {m.table_id for members in tables for m in members if m.is_backer}
        self.players = [
            Player(
                self,
                member,
                random.Random(f"{seed} {index} {seat}"),
                home=servers[(index + seat) % len(servers)],
                dawdling=DAWDLING if index < slow_tables else 0,
            )
            for index, members in enumerate(tables)
            for seat, member in enumerate(members)
        ]
        self.in_flight = 0
        # Tables at which nobody moves for now.
        self.held = set()
        self.is_finishing = self.leaves_hands_to_the_clock = False
        self._last_windows = Counter()

    def may_bet(self, table_id, window):
        """Once they are finishing, only in a round that somebody has begun."""
        if not self.is_finishing:
            self._last_windows[table_id] = max(self._last_windows[table_id], window)
        return window <= self._last_windows[table_id]

    def finish(self, by_the_clock=False):
        self.is_finishing, self.leaves_hands_to_the_clock = True, by_the_clock
        self.release(*self.held)

    def release(self, *table_ids):
        self.held -= set(table_ids)
        for player in self.players:
            player.news.set()

    def is_sending(self, table_id=None):
        return any(p.is_sending for p in self.players if table_id in (None, p.member.table_id))

    def sockets_opened(self):
        return sum(player.sockets_opened for player in self.players)

    async def all_watch(self):
        await until(
            lambda: all(player.is_connected and player.screen for player in self.players),
            "every bot had a socket",
        )

    async def make_moves(self, count, table_ids=None):
        """Wait until each of those tables, by default the brisk ones, has taken as many more."""
        made = self.record.acknowledged_at
        goals = {table_id: made[table_id] + count for table_id in table_ids or self.brisk_table_ids}
        await until(
            lambda: all(made[table_id] >= goal for table_id, goal in goals.items()),
            f"tables {list(goals)} took {count} more moves each",
        )

    async def have_moves_in_flight(self):
        await until(lambda: self.in_flight, "a move was in flight", every=0.001)


@asynccontextmanager
async def playing(casino, tables, seed=0, slow_tables=1):
    crowd = Crowd(casino.servers, tables, seed, slow_tables)
    # In a group, so that a bot that fails ends the run with its own error.
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(job()) for p in crowd.players for job in (p.watch, p.play)]
        try:
            yield crowd
        except Exception as error:
            error.add_note(f"Odd answers: {dict(crowd.record.odd_answers)}. The logs end:")
            error.add_note("\n".join(casino.events())[-4000:])
            raise
        finally:
            for task in tasks:
                task.cancel()
