"""Many full tables at once: how soon a move reaches its last viewer, and the server's memory."""

import asyncio
import gc
import time
from statistics import median, quantiles
from typing import NamedTuple

from tests.benchmarks.rig import stolen_seconds
from tests.benchmarks.seated import SeatedTable

SECONDS_BETWEEN_MOVES = 3
MOVES_IN_A_ROUND = 18


class Run(NamedTuple):
    latencies: list[float]
    megabytes: list[float]
    cpu_share: float
    stolen_share: float

    @property
    def median_ms(self):
        return median(self.latencies) * 1000

    @property
    def p99_ms(self):
        return quantiles(self.latencies, n=100, method="inclusive")[-1] * 1000


async def _play(table, until, latencies):
    """On a schedule that a slow answer does not put back. Lateness counts as latency."""
    due = time.perf_counter() + table.chance.uniform(0, SECONDS_BETWEEN_MOVES)
    while due < until:
        late = max(0, time.perf_counter() - due)
        await asyncio.sleep(due - time.perf_counter())
        latencies.append(late + await table.send())
        due += SECONDS_BETWEEN_MOVES * table.chance.uniform(0.5, 1.5)


async def measure(server, cast, seconds):
    tables = [SeatedTable(server.url, members) for members in cast]
    for table in tables:
        await table.arrive()
        await table.bots[0].wire.request("GET", "/tables/")
        await table.bots[0].wire.request("GET", table.bots[0].path)
        # Or every table would deal at the same moment.
        for _ in range(1 + table.chance.randrange(MOVES_IN_A_ROUND)):
            await table.send()
        table.bots[0].wire.close()
    # The generator's own pauses are not the server's.
    gc.collect()
    gc.freeze()
    latencies, megabytes = [], []
    cpu_before, stolen_before = server.cpu_seconds(), stolen_seconds()
    until = time.perf_counter() + seconds
    async with asyncio.TaskGroup() as tasks:
        for table in tables:
            tasks.create_task(_play(table, until, latencies))
        while time.perf_counter() < until:
            await asyncio.sleep(seconds / 20)
            megabytes.append(server.megabytes())
    cpu_share = (server.cpu_seconds() - cpu_before) / seconds
    stolen_share = (stolen_seconds() - stolen_before) / seconds
    await asyncio.gather(*(table.leave() for table in tables))
    return Run(latencies, megabytes, cpu_share, stolen_share)
