"""Two rounds that differ only in the hole card and the undealt shoe look the same from outside."""

import re
import sqlite3
from contextlib import closing

import pytest
from django.db import connection, transaction

from tables.models import Shoe
from tests.fixtures import SIDE_BETS
from tests.tables.sockets import next_frame, open_socket

TOKENS_AND_TIMES = re.compile(r"[A-Za-z0-9]{64}|data-left=\d+|\d+:\d\d [ap]\.m\.|noon|midnight")


@pytest.fixture
def rewind(transactional_db):
    """Call to save the database; call the result to put it back, ids and all."""

    def save():
        copy = sqlite3.connect(":memory:")
        connection.ensure_connection()
        connection.connection.backup(copy)

        def restore():
            with closing(copy):
                copy.backup(connection.connection)

        return restore

    return save if connection.vendor == "sqlite" else save_postgresql


def save_postgresql():
    tables = connection.introspection.table_names()
    with connection.cursor() as cursor:
        cursor.execute("DROP SCHEMA IF EXISTS saved CASCADE; CREATE SCHEMA saved")
        for table in tables:
            cursor.execute(f"CREATE TABLE saved.{table} AS TABLE {table}")
        cursor.execute("SELECT sequencename, last_value FROM pg_sequences")
        sequences = cursor.fetchall()

    def restore():
        with transaction.atomic(), connection.cursor() as cursor:
            for table in tables:
                cursor.execute(f"DELETE FROM {table}; INSERT INTO {table} TABLE saved.{table}")
            for name, last in sequences:
                cursor.execute("SELECT setval(%s, %s, %s)", [name, last or 1, bool(last)])

    return restore


@pytest.mark.sample(2)
@pytest.mark.parametrize(
    ("up", "holes", "moves", "settings"),
    [
        ("9H", ("2C", "KC"), ["hit", "stand", "split", "stand"], {}),
        ("TH", ("5C", "QC"), ["hit", "stand", "split", "stand"], {}),
        ("AH", ("5C", "9C"), ["insurance", "no_insurance", "hit"], {}),
        ("AH", ("5C", "KC"), ["insurance"], {}),
        ("TH", ("5C", "AC"), ["hit", "stand", "split", "stand"], {"peek_under": "ace"}),
        ("AH", ("5C", "KC"), ["insurance", "no_insurance", "hit"], {"peek_under": "never"}),
    ],
)
def test_nothing_sent_before_the_reveal_depends_on_a_hidden_card(
    server,
    rewind,
    player,
    alice,
    bob,
    admin,
    make_table,
    stack,
    monkeypatch,
    up,
    holes,
    moves,
    settings,
):
    table = make_table(**SIDE_BETS, **settings)
    # So that two seeds share the hash, which is public.
    monkeypatch.setattr("tables.models.seed_hash", lambda seed: table.shoe.seed_hash)
    lady, watcher, boss = player(alice, table).sit(1, 2), player(bob, table), player(admin, table)

    def all_that_is_sent(hole, seed):
        Shoe.objects.update(seed=seed)
        stack(table, f"2S 8S {up} 3D 8D {hole} 4H 9S 7S")
        sent = []
        with (
            open_socket(server, f"{lady.url}socket/", lady.client) as own,
            open_socket(server, f"{lady.url}socket/", watcher.client) as other,
        ):

            def look(response):
                sent.extend([response.text, next_frame(own), next_frame(other)])
                sent.extend([lady.page, watcher.page, boss.page])
                sent.extend(
                    lady.client.get(path).text
                    for path in ("/tables/", "/wallet/", f"{lady.url}coach/")
                )

            look(lady.client.get(f"{lady.url}frame/"))
            look(lady.bet("10", pairs_2="5"))
            for move in moves:
                look(lady.choose(move))
            sent.append(
                boss.client.get(f"/admin/tables/round/{table.rounds.get().pk}/change/").text
            )
            revealed = lady.play_out().text
        assert not any(seed in text for text in sent)
        clock_free = (re.sub(r"<time.*?</time>", "", text) for text in sent)
        return [TOKENS_AND_TIMES.sub("", text) for text in clock_free], revealed

    restore = rewind()
    first, first_reveal = all_that_is_sent(holes[0], "a1" * 32)
    restore()
    second, second_reveal = all_that_is_sent(holes[1], "b2" * 32)
    assert first == second
    assert f"r{holes[0][0]} sC" in first_reveal
    assert f"r{holes[1][0]} sC" in second_reveal
