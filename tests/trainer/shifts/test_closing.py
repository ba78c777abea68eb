import pytest

from tests.trainer.seat.plans import move
from tests.trainer.shifts.dealers import Dealer, right_moves, seven_spots, start_shift
from trainer.shifts import service
from trainer.shifts.debrief import summary


@pytest.fixture
def shift(monkeypatch, alice, sign_in):
    """In its fourth round, with a mistake in each before."""
    shift = start_shift(monkeypatch, alice, seven_spots(), rounds=5)
    dealer = Dealer(sign_in(alice), shift)
    for _ in range(3):
        moves = right_moves(shift)
        dealer.make(*moves[:3], move("burn"), *moves[3:], milliseconds=1)
    dealer.make(*right_moves(shift)[:4])
    return shift


@pytest.fixture
def replayed(shift, monkeypatch):
    numbers, moves_of = [], summary.moves_of

    def watched(shift, stored):
        numbers.append(stored.number)
        return moves_of(shift, stored)

    monkeypatch.setattr(summary, "moves_of", watched)
    return numbers


def test_the_end_replays_one_round_and_sums_up_as_a_whole_replay_does(shift, replayed):
    service.end(shift)
    assert replayed == [4]
    shift.refresh_from_db()
    assert (shift.summary["rounds_finished"], shift.summary["mistakes"]) == (3, 3)
    assert shift.summary == summary.summary_of(shift)
    assert replayed == [4, 1, 2, 3, 4]


def test_a_shift_that_was_stored_with_no_count_is_counted_whole(shift):
    shift.refresh_from_db()
    del shift.carried[summary.COUNTED]
    shift.save()
    service.end(shift)
    assert (shift.summary["rounds_finished"], shift.summary["mistakes"]) == (3, 3)
