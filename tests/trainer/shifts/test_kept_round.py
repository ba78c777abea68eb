"""The replay that a process keeps saves work, and never outvotes the database."""

from collections import OrderedDict
from contextlib import suppress

import pytest
from django.db import transaction

from tests.trainer.seat.plans import move
from tests.trainer.shifts.dealers import (
    Dealer,
    mistakes_made,
    moves_made,
    one_spot,
    right_moves,
    seven_spots,
    start_shift,
)
from trainer.seat.dealing import Mode
from trainer.shifts import replaying


@pytest.fixture
def seated(monkeypatch, alice, sign_in):
    def seated(plan, mode=Mode.PRACTICE, rounds=1):
        return Dealer(sign_in(alice), start_shift(monkeypatch, alice, plan, mode, rounds))

    return seated


@pytest.fixture
def replayed(monkeypatch):
    """The stored moves that are replayed."""
    seen, replay = [], replaying.replay
    monkeypatch.setattr(replaying, "replay", lambda at, made: seen.append(made) or replay(at, made))
    return seen


@pytest.mark.parametrize("mode", [Mode.PRACTICE, Mode.AUDITION])
def test_no_move_is_replayed_and_a_restart_finds_the_same_round(seated, replayed, mode):
    dealer = seated(seven_spots(), mode, rounds=2)
    moves = right_moves(dealer.shift)
    dealer.make(*moves[:3], move("burn"), *moves[3:-5])
    dealer.make(*moves[-5:])
    kept = dealer.make(*moves[:30], move("shuffle"))
    assert "Round 2 of 2" in kept["html"]
    assert not replayed
    replaying.forget(dealer.shift)
    assert dealer.send([]) == kept
    assert len(replayed) == 31


def test_only_the_moves_made_at_another_worker_are_replayed(seated, replayed, monkeypatch):
    dealer = seated(one_spot())
    moves = right_moves(dealer.shift)
    dealer.make(*moves[:3])
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(replaying, "_kept", OrderedDict())
        dealer.make(*moves[3:5])
    replayed.clear()
    dealer.make(moves[5])
    assert len(replayed) == 2
    assert moves_made(dealer.shift) == moves[:6]
    assert not mistakes_made(dealer.shift)


@pytest.mark.parametrize("lost", [1, None])
def test_moves_that_were_rolled_back_are_gone(seated, monkeypatch, lost):
    """One of them, or the rest of the round. Another worker then stores a different one."""
    dealer = seated(one_spot(), rounds=2)
    first, *moves = right_moves(dealer.shift)
    dealer.make(first)
    with suppress(ZeroDivisionError), transaction.atomic():
        dealer.make(*moves[:lost])
        raise ZeroDivisionError
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(replaying, "_kept", OrderedDict())
        there = dealer.make(move("shuffle"))
    assert "is-mistake" in there["html"]
    assert dealer.send([]) == there
    assert right_moves(dealer.shift) == moves
