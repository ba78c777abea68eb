"""SIGKILL and SIGTERM while bots play. `python -m tests.faults.soak` does it many more times."""

import asyncio
import random

import pytest

from tests.faults.crowd import playing
from tests.faults.evidence import gather
from tests.faults.killing import Killer
from tests.faults.verdict import assert_sound
from tests.faults.waiting import until

pytestmark = pytest.mark.slow


def test_neither_kills_nor_a_stop_lose_anything(casino):
    server = casino.add_server(workers=2 if casino.is_shared else 1)
    killer = Killer(casino, server, random.Random())

    def has_a_bet_behind():
        return any("bettor" in made for each in casino.database.rounds() for made in each.inputs)

    async def scenario():
        await killer.during_migration(most_seconds=0.1)
        await killer.start()
        async with playing(casino, casino.seat(tables=3, backed=2)) as crowd:
            await until(has_a_bet_behind, "a bot bet behind", every=0.05)
            await killer.under_load(crowd)
            await killer.during_start_up()
            await killer.start()
            if casino.is_shared:
                await killer.under_load(crowd, "worker")
            await killer.under_load(crowd, "supervisor" if casino.is_shared else "server")
            await killer.start()

            await crowd.make_moves(3)
            await crowd.have_moves_in_flight()
            assert await server.stop() == 0
            assert not [event for event in server.events() if "without waiting" in event]
            await killer.start()

            await crowd.make_moves(3)
            return await gather(casino, crowd)

    evidence = asyncio.run(scenario())
    assert_sound(evidence)
    assert killer.counts["kills during migration"] == 1
    # The three that a new casino starts with, made once.
    assert len(evidence.tables) == 3 + 3
