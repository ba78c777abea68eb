"""Redis and PostgreSQL go away under a server that stays up. Both are the test's own."""

import asyncio
import signal

import pytest
import redis

from tests import services
from tests.faults.casino import scratch_casino
from tests.faults.crowd import playing
from tests.faults.evidence import gather, screens_of, stale_screens
from tests.faults.record import Outcome
from tests.faults.verdict import Expected, assert_sound
from tests.faults.waiting import health_becomes, until

pytestmark = pytest.mark.slow


async def screens_catch_up(casino, crowd):
    """With the bots holding still, so that no later move can carry the news."""
    crowd.held |= set(crowd.table_ids)
    await until(
        lambda: (
            not crowd.is_sending()
            and not any(stale_screens(screens_of(crowd), casino.database.tables()))
        ),
        "every screen caught up",
        every=0.1,
    )
    crowd.release(*crowd.table_ids)


def listeners_of(layer):
    with redis.Redis.from_url(layer.url) as client:
        return len(client.client_list("pubsub"))


def test_play_goes_on_without_redis(run_database_url):
    async def scenario(casino, layer):
        tables, server = casino.seat(tables=3), casino.add_server(workers=2)
        await server.start()
        async with playing(casino, tables) as crowd:
            await crowd.all_watch()
            await crowd.make_moves(5)
            listeners = listeners_of(layer)
            assert listeners

            await crowd.have_moves_in_flight()
            layer.stop()
            await health_becomes(server, 503)
            await crowd.make_moves(5)
            await screens_catch_up(casino, crowd)

            layer.start()
            await health_becomes(server, 200)
            # The screens would catch up anyway, though slowly, if nobody listened again.
            await until(lambda: listeners_of(layer) >= listeners, "the workers listened again")
            await crowd.make_moves(5)

            # Frozen, it takes connections and never answers.
            layer.process.send_signal(signal.SIGSTOP)
            try:
                await crowd.make_moves(3)
                await screens_catch_up(casino, crowd)
            finally:
                layer.process.send_signal(signal.SIGCONT)
            await crowd.make_moves(3)

            evidence = await gather(casino, crowd)
            assert crowd.sockets_opened() == len(crowd.players)
            return evidence

    with services.redis_server() as layer, scratch_casino(run_database_url, layer.url) as casino:
        evidence = asyncio.run(scenario(casino, layer))
    assert_sound(evidence, Expected(errors="Redis is unavailable"))
    assert evidence.record.totals[Outcome.UNKNOWN] == 0


def test_a_restart_and_a_crash_of_postgresql_lose_nothing(run_database_url):
    async def scenario(casino, postgres):
        tables, server = casino.seat(tables=3), casino.add_server(workers=2)
        await server.start()
        workers = server.worker_processes()
        async with playing(casino, tables) as crowd:
            for mode in "fast", "immediate":
                await crowd.make_moves(5)
                await crowd.have_moves_in_flight()
                await asyncio.to_thread(postgres.stop, mode)
                await health_becomes(server, 503)
                await asyncio.to_thread(postgres.start)
                await health_becomes(server, 200)
            await crowd.make_moves(5)
            assert server.worker_processes() == workers
            return await gather(casino, crowd)

    with (
        services.postgres(is_durable=True) as postgres,
        services.redis_server() as layer,
        scratch_casino(postgres.new_database(), layer.url) as casino,
    ):
        evidence = asyncio.run(scenario(casino, postgres))
    outage = Expected(errors="database is unavailable|cannot read the tables", statuses=(503,))
    assert_sound(evidence, outage)
