"""SIGKILL at random moments, and a count of where the kills landed."""

import asyncio
import time
from collections import Counter

from tests.faults.record import Outcome
from tests.faults.waiting import comes_true, until


class Killer:
    def __init__(self, casino, server, chance):
        self.casino, self.server, self.chance = casino, server, chance
        self.counts = Counter()
        self._seconds_to_start = 1

    async def start(self):
        began = time.monotonic()
        await self.server.start()
        self._seconds_to_start = time.monotonic() - began

    async def during_migration(self, most_seconds):
        """Of a new casino. It is one transaction, so a kill that lands in it leaves nothing."""
        server, database = self.server, self.casino.database
        server.launch()
        await until(lambda: database.is_being_written() or server.is_listening(), "it migrated")
        await asyncio.sleep(self.chance.uniform(0, most_seconds))
        server.kill()
        self.counts["kills"] += 1
        await until(lambda: not database.is_being_written(), "its transaction ended")
        self.counts[f"kills during {'start-up' if database.is_migrated() else 'migration'}"] += 1

    async def during_start_up(self):
        """Most of a start is imports, so this leans to its end, where the database is written."""
        self.server.launch()
        seconds = self._seconds_to_start * self.chance.triangular(0, 1, 1)
        had_started = await comes_true(self.server.is_listening, every=0.005, patience=seconds)
        self.server.kill()
        self.counts["kills"] += 1
        self.counts["kills as it began to listen" if had_started else "kills during start-up"] += 1

    async def under_load(self, crowd, whom="server", most_seconds=0.5):
        """`whom` is the whole "server", one "worker" or the "supervisor". Only one is replaced."""
        server, totals = self.server, crowd.record.totals
        await crowd.make_moves(2)
        await asyncio.sleep(self.chance.uniform(0, most_seconds))
        await crowd.have_moves_in_flight()
        unknown = totals[Outcome.UNKNOWN]
        if whom == "server":
            server.kill()
            await until(lambda: not crowd.in_flight, "the bots noticed")
        elif whom == "supervisor":
            await server.kill_supervisor()
        else:
            victim = self.chance.choice(server.worker_processes())
            victim.kill()
            await until(lambda: victim not in server.worker_processes(), "the worker ended")
            await until(server.is_at_full_strength, "the worker was replaced", every=0.05)
        self.counts["kills"] += 1
        self.counts[f"kills of the {whom} with moves in flight"] += 1
        self.counts["kills that cost a move its answer"] += totals[Outcome.UNKNOWN] > unknown
