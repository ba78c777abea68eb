"""Every table's players are spread over three processes, and each move goes to any of them."""

import asyncio

import pytest

from tests.faults.crowd import playing
from tests.faults.evidence import gather
from tests.faults.verdict import assert_sound, firings
from tests.faults.waiting import until

pytestmark = pytest.mark.slow


def test_two_servers_are_one_casino(casino):
    if not casino.is_shared:
        pytest.skip("needs DATABASE_URL and REDIS_URL")
    large, small = casino.add_server(workers=2), casino.add_server()

    def times_fired():
        return sum(len([*firings(stored)]) for stored in casino.database.rounds())

    async def scenario():
        # Both find an empty database, and set about migrating it.
        await asyncio.gather(large.start(), small.start())
        async with playing(casino, casino.seat(tables=5, backed=3), slow_tables=3) as crowd:
            await crowd.all_watch()
            await crowd.make_moves(20)
            await until(lambda: times_fired() >= 3, "the clocks fired", every=0.2)
            assert crowd.sockets_opened() == len(crowd.players)

            await crowd.have_moves_in_flight()
            large.kill()
            for player in crowd.players:
                player.home = small
            await crowd.make_moves(5)
            return await gather(casino, crowd)

    evidence = asyncio.run(scenario())
    assert_sound(evidence)
    assert len(evidence.tables) == 3 + 5
