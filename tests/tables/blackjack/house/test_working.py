from fractions import Fraction

import pytest

from tables.blackjack.house.chips import Pile
from tables.blackjack.house.working import (
    Result,
    Share,
    may_need_rounding,
    rounded_by_colour,
    share_of,
    won_at,
    work_out,
)
from tables.blackjack.money import Odds
from tables.blackjack.rules import Rules


def test_each_colour_is_worked_from_the_highest_down():
    working = work_out(Rules(), [Pile(500, 2), Pile(2_500, 3)], Odds(3, 2))

    assert working.colours == ((Pile(2_500, 3), 3_750, 11_250), (Pile(500, 2), 750, 1_500))
    assert (working.stake, working.paid) == (8_500, 12_750)
    assert not working.is_rounded


@pytest.mark.parametrize(("rounding", "paid"), [("down", 650), ("up", 700)])
def test_thirds_stay_exact_until_the_rounding(rounding, paid):
    working = work_out(Rules(rounding=rounding), [Pile(500, 1)], Odds(4, 3))

    assert (working.exact, working.paid) == (Fraction(2_000, 3), paid)
    assert working.is_rounded


def test_only_the_sum_is_rounded():
    # 3.75 and 0.75 cannot be paid, but together they can.
    bet = [Pile(250, 1), Pile(50, 1)]
    working = work_out(Rules(), bet, Odds(3, 2))

    assert (working.paid, working.is_rounded) == (450, False)
    assert rounded_by_colour(Rules(), bet, Odds(3, 2)) == 400


@pytest.mark.parametrize(("step", "may"), [(50, True), (100, False), (250, True), (500, False)])
def test_a_bet_step_can_keep_every_payout_exact(step, may):
    assert may_need_rounding(Rules(), step, Odds(3, 2)) is may


def test_the_three_sums_of_a_win_a_push_and_a_surrender():
    results = [won_at(Rules(), 1_000, Odds(3, 2)), Result(1_000, 0), Result(1_000, -500)]

    assert [share_of(results, share) for share in Share] == [1_500, 4_000, 500]
