"""A kept replay never says anything that the stored round does not."""

import re

import pytest

from tables.blackjack.moves import Act, Action
from tables.live import replays
from tables.live.game import playing
from tables.live.played import Played
from tables.live.snapshot import Snapshot
from tables.models import Round
from tests.pages import text_of


def cards_of(table):
    return len(Snapshot.read(table.pk).dealt.view.spots[0].hands[0].cards)


@pytest.fixture
def lady(player, alice, table, stack):
    stack(table, "2S 9H 3D 9C 2H 4C")
    lady = player(alice, table).sit()
    lady.bet("100")
    return lady


def test_a_move_replays_nothing(lady, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Played, "replay", lambda stored: pytest.fail("replayed"))
        lady.choose("hit", "stand")
        lady.bet("100")
    assert Round.objects.count() == 2


def test_a_move_that_is_rolled_back_leaves_no_trace(lady, table, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("tables.live.sockets.broadcast.after_commit", lambda snapshot: 1 / 0)
        with pytest.raises(ZeroDivisionError), playing(table.pk) as game:
            game.record(Act(4, Action.HIT), lady.user.pk)
    assert cards_of(table) == 2


def test_another_processes_moves_are_followed(lady, table):
    before = dict(replays._kept)
    lady.choose("hit", "hit")
    replays._kept.update(before)
    assert cards_of(table) == 4


def test_a_name_is_text_in_every_part_of_a_frame(player, alice, bob, table, stack):
    alice.display_name = """<b id="x">&'"""
    alice.save()
    stack(table, "2S 3S 9H 3D 4D 9C")
    lady, roller = player(alice, table).sit(1), player(bob, table).sit(2)
    lady.bet("100")
    frame = roller.bet("100").text
    assert 'id="x"' not in frame
    assert f"Waiting for {alice.display_name}." in text_of(frame)
    assert f"{alice.display_name}: gets 2♠." in text_of(frame)


def test_a_round_drawn_once_is_worded_in_each_viewers_language(player, alice, bob, table, stack):
    bob.language = "ja"
    bob.save()
    stack(table, "TS 6H 9D TC 8S")
    lady = player(alice, table).sit()
    lady.bet("10")
    lady.choose("stand")

    def results(viewer):
        return re.findall(r"<em [^>]*>(?:<span>)?(\w+)", viewer.frame)

    assert results(lady) == ["Bust", "Win"]
    assert results(player(bob, table)) == ["バースト", "勝ち"]
