import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tables.lobby.private import open_private_table
from tests.pages import text_of
from tests.players import set_balance
from tests.tables.sockets import next_frame, open_socket


def test_each_move_is_pushed_with_the_viewers_own_controls(
    server, player, alice, bob, table, stack
):
    stack(table, "5S 9H 6D 9C")
    lady, watcher = player(alice, table).sit(), player(bob, table)
    path = f"{lady.url}socket/"
    with (
        open_socket(server, path, lady.client) as own,
        open_socket(server, path, watcher.client) as other,
    ):
        assert "Place your bets" in next_frame(own)
        assert "Lady Luck" in next_frame(other)
        lady.bet("100")
        own_frame, other_frame = text_of(next_frame(own)), text_of(next_frame(other))
    assert "5♠ 6♦" in own_frame
    assert "5♠ 6♦" in other_frame
    assert "Balance 900" in own_frame
    assert "Your turn" in own_frame
    assert "900" not in other_frame.split()
    assert "Your turn" not in other_frame


def test_a_balance_that_changes_elsewhere_is_pushed(server, player, alice, table):
    lady = player(alice, table).sit()
    with open_socket(server, f"{lady.url}socket/", lady.client) as socket:
        next_frame(socket)
        set_balance(alice, 42)
        assert "Balance 42" in text_of(next_frame(socket))


def test_the_servers_clock_moves_the_table(server, player, alice, table, stack):
    stack(table, "TS 9H TD 9C")
    table.turn_seconds = 1
    table.save()
    lady = player(alice, table).sit()
    with open_socket(server, f"{lady.url}socket/", lady.client) as socket:
        next_frame(socket)
        lady.bet("100")
        next_frame(socket)
        assert "Time ran out" in next_frame(socket)
    assert lady.chips == 1100


def test_a_socket_is_refused(server, player, alice, bob, table):
    private = open_private_table(bob.pk, "Private", table.rule_set)
    lady = player(alice, table)
    path = f"{lady.url}socket/"
    for refused in (
        {"path": path},
        {"path": path, "client": lady.client, "origin": "http://elsewhere.example"},
        {"path": f"/tables/{private.pk}/socket/", "client": lady.client},
        {"path": "/tables/999/socket/", "client": lady.client},
        {"path": f"/tables/{'9' * 30}/socket/", "client": lady.client},
    ):
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(server, **refused)


def test_a_socket_takes_no_moves_and_no_long_message(server, player, alice, table):
    lady = player(alice, table).sit()
    with open_socket(server, f"{lady.url}socket/", lady.client) as socket:
        next_frame(socket)
        socket.send('{"bet-4": "100", "window": 1, "turn": 0}')
        socket.send("x" * 100_000)
        with pytest.raises(ConnectionClosed, match="1009"):
            next_frame(socket)
    assert lady.chips == 1000
