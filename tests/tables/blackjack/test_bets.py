import pytest

from tables.blackjack import dealer
from tables.blackjack.errors import Problem
from tables.blackjack.moves import Act, Action, Bet, StakeRange, Withdraw
from tables.blackjack.options import affordable
from tables.blackjack.rules import Rules
from tables.blackjack.steps import CLOSE_BETS

from .written_rounds import dealt, error_of, opened

LIMITS = {"min_bet": "5", "max_bet": "100", "side_bets": {"pairs": {"any": "11:1"}}}


@pytest.mark.parametrize("amount", [500, 10_000])
def test_a_bet_may_be_exactly_at_a_limit(amount):
    assert dealer.apply(opened(**LIMITS), Bet(1, amount)).staked == amount


@pytest.mark.parametrize(
    ("move", "problem"),
    [
        (Bet(2, 450), Problem.BELOW_MINIMUM),
        (Bet(2, 10_050), Problem.ABOVE_MAXIMUM),
        (Bet(2, 525), Problem.OFF_CHIP_SIZE),
        (Bet(2, 0), Problem.NOT_POSITIVE),
        (Bet(2, -500), Problem.NOT_POSITIVE),
        (Bet(0, 500), Problem.NO_SUCH_SPOT),
        (Bet(8, 500), Problem.NO_SUCH_SPOT),
        (Bet(1, 500), Problem.ALREADY_BET),
        (Bet(2, 500, {"three_card": 500}), Problem.NO_SUCH_SIDE_BET),
        (Bet(2, 500, {"pairs": 0}), Problem.NOT_POSITIVE),
        (Bet(2, 500, {"pairs": 25}), Problem.OFF_CHIP_SIZE),
        (Withdraw(2), Problem.NO_BET),
    ],
)
def test_a_bad_bet_is_refused(move, problem):
    round = dealer.apply(opened(**LIMITS), Bet(1, 500))
    assert error_of(dealer.apply, round, move).problem == problem


def test_a_bet_can_be_withdrawn_until_the_bets_close():
    round = dealer.play(opened(), Bet(1, 500), Bet(2, 700), Withdraw(1))
    assert [(spot.number, spot.staked) for spot in round.spots] == [(2, 700)]
    for move in Withdraw(1), Bet(2, 500):
        assert error_of(dealer.apply, dealt("T 9 6 9"), move).problem == Problem.BETS_CLOSED


def test_bets_cannot_close_on_an_empty_table():
    assert error_of(dealer.apply, opened(), CLOSE_BETS).problem == Problem.STEP_NOT_DUE


def test_the_limit_binds_only_the_opening_bet():
    assert dealt("5 9 6 9 T", Act(1, Action.DOUBLE), **LIMITS).spot(1).net == 20_000


@pytest.mark.parametrize(
    ("balance", "covered"),
    [
        (99, None),
        (100, StakeRange(100, 100)),
        (275, StakeRange(100, 250)),
        (900, StakeRange(100, 500)),
    ],
)
def test_a_balance_covers_whole_chips(balance, covered):
    assert affordable(Rules(), StakeRange(100, 500), balance) == covered
