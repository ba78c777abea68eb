"""Viewers who stop reading, and tables that cannot go on, hold up nobody else."""

import asyncio
import socket
from contextlib import suppress
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed

from tests.bots.bot import Bot, version_in
from tests.faults.crowd import playing
from tests.faults.evidence import gather
from tests.faults.verdict import Expected, assert_sound
from tests.faults.waiting import PATIENCE, until

pytestmark = pytest.mark.slow

STALLED_PER_PLAYER = 12
# More than the kernels and uvicorn hold for one of them.
BUFFERED_BYTES = 300_000
MISSED_BYTES = 400_000


async def stalled_viewer(url, member):
    """With buffers so small that a few frames fill them, on both sides."""
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    # The server's kernel sizes its own buffer by this.
    line.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    line.connect((urlsplit(url).hostname, urlsplit(url).port))
    viewer = await Bot(url, member).open_socket(sock=line, compression=None, max_queue=1)
    await viewer.recv()
    return viewer


async def bytes_before(viewer, version):
    """How much it reads before it is up to date, or finds that it has been dropped."""
    count = 0
    with suppress(ConnectionClosed):
        async with asyncio.timeout(PATIENCE):
            while version_in(frame := await viewer.recv()) < version:
                count += len(frame.encode())
    viewer.transport.abort()
    return count


async def play_until_pushed(crowd, count):
    reader = crowd.players[0]
    goal = reader.bytes_pushed + count
    while reader.bytes_pushed < goal:
        await crowd.make_moves(1)


def test_viewers_who_stop_reading_cost_neither_the_others_nor_memory(sqlite_casino):
    casino = sqlite_casino
    (members,), server = casino.seat(tables=1, seats=4), casino.add_server()

    async def scenario():
        await server.start()
        async with playing(casino, [members], slow_tables=0) as crowd:
            viewers = [
                await stalled_viewer(server.url, member) for member in members * STALLED_PER_PLAYER
            ]
            await play_until_pushed(crowd, BUFFERED_BYTES)
            before = server.bytes_resident()
            await play_until_pushed(crowd, MISSED_BYTES)
            growth = server.bytes_resident() - before
            evidence = await gather(casino, crowd)

            assert crowd.sockets_opened() == len(crowd.players)
            assert growth < len(viewers) * MISSED_BYTES / 2
            version = evidence.tables[members[0].table_id].version
            kept = await asyncio.gather(*(bytes_before(viewer, version) for viewer in viewers))
            # So they did back up, and what they missed was not kept for them.
            assert max(kept) < BUFFERED_BYTES + MISSED_BYTES / 2
            evidence.events = casino.events()
            return evidence

    assert_sound(asyncio.run(scenario()))


def damage_the_round(database, table_id):
    """The round's number, if there is one with stakes. No move may be on its way."""
    with database.transaction() as connection:
        # This takes the table's lock, against the clock.
        connection.execute(f"UPDATE tables_table SET name = name WHERE id = {table_id}")
        found = connection.execute(
            f"SELECT round_id FROM tables_table WHERE id = {table_id} AND deadline IS NOT NULL"
        ).fetchone()
        if found:
            nonsense = '[{"move": "juggle"}]'
            connection.execute(
                f"UPDATE tables_round SET inputs = '{nonsense}' WHERE id = {found[0]}"
            )
    return found and found[0]


def test_damaged_tables_return_their_stakes_while_the_others_play(casino):
    tables, database = casino.seat(tables=4), casino.database
    server = casino.add_server(workers=2 if casino.is_shared else 1)

    async def damage(crowd, table_id):
        while True:
            crowd.release(table_id)
            await crowd.make_moves(1, [table_id])
            crowd.held.add(table_id)
            await until(lambda: not crowd.is_sending(table_id), "its bots were still")
            intact = {stored.number: stored for stored in database.rounds()}
            if number := damage_the_round(database, table_id):
                return intact[number]

    async def scenario():
        await server.start()
        async with playing(casino, tables, slow_tables=0) as crowd:
            await crowd.make_moves(5)
            # At one the players go on trying, and at the other only the clock comes by.
            busy, deserted, *others = crowd.table_ids
            damaged = [await damage(crowd, busy)]
            crowd.release(busy)
            damaged.append(await damage(crowd, deserted))
            await crowd.make_moves(5, others)
            await until(
                lambda: all(database.tables()[table].is_out_of_play for table in (busy, deserted)),
                "both were taken out of play",
                every=0.1,
            )
            await crowd.make_moves(5, others)
            return damaged, await gather(casino, crowd)

    damaged, evidence = asyncio.run(scenario())
    for stored in damaged:
        # The moves that the damage wiped out are not the server's to answer for.
        next(r for r in evidence.rounds if r.number == stored.number).inputs = stored.inputs
        ((returned,),) = database.rows(
            f"SELECT returned FROM tables_breakdown WHERE round_id = {stored.number}"
        )
        refunds = database.rows(
            "SELECT kind, sum(amount) FROM ("
            " SELECT wallet.kind, amount FROM wallets_entry"
            " JOIN wallets_wallet wallet ON wallet.id = wallet_id"
            " JOIN wallets_transfer transfer ON transfer.id = transfer_id"
            f" WHERE round_number = {stored.number} AND detail = 'returned') AS legs GROUP BY kind"
        )
        assert returned > 0
        assert dict(refunds) == {"player": returned, "table": -returned}
        told = f"Table {stored.table_id} was taken out of play"
        assert sum(told in event for event in evidence.events) == 1
    assert database.rows("SELECT 1 FROM wallets_wallet WHERE kind = 'table' AND balance > 0") == []
    broken = tuple(stored.table_id for stored in damaged)
    assert_sound(evidence, Expected(errors="taken out of play", broken_tables=broken))
