import pytest

from tables.blackjack import dealer
from tables.blackjack.errors import Problem
from tables.blackjack.formats import written
from tables.blackjack.formats.step_names import StepName
from tables.blackjack.house.conduct import Procedure
from tables.blackjack.moves import Act, Action, Bet, Follow, Following, Withdraw
from tables.blackjack.steps import CLOSE_BETS, Deal

from .written_rounds import error_of, opened, settled


def backed(cards, actions, *backers, owner=None, **rules):
    behind = [{"bet": "10", **backer} for backer in backers]
    return settled(cards, actions, {"behind": behind, **(owner or {})}, bettors_per_spot=3, **rules)


def nets(*args, **rules):
    return [bettor.net / 100 for bettor in backed(*args, **rules).spot(1).bettors]


def says(*answers):
    return {"answers": list(answers)}


def test_both_backers_are_asked_at_once_and_no_card_comes_before_the_last_answer():
    bets = [Bet(1, 1000, bettor=bettor) for bettor in range(3)]
    round = opened("8 9 8 9 2 3", bettors_per_spot=3)
    round = dealer.play(round, *bets, CLOSE_BETS, Act(1, Action.SPLIT))
    assert [choice.bettor for choice in round.due] == [1, 2]
    round = dealer.apply(round, Follow(1, 2, Following.SECOND))
    assert [choice.default for choice in round.due] == [Follow(1, 1, Following.FIRST)]
    again = error_of(dealer.apply, round, Follow(1, 2, Following.MATCH))
    assert again.problem is Problem.BACKER_NOT_ASKED
    round = dealer.apply(round, round.due[0].default)
    assert round.due == (Deal(1, 0),)
    assert [hand.backers for hand in round.spot(1).hands] == [(1,), (2,)]


def test_a_backer_is_asked_only_about_hands_that_carry_their_stake():
    cards, actions = "8 9 8 9 3 T T", "split, double, stand"
    assert nets(cards, actions, says("second"), says("match", "match")) == [200, 0, 20]


@pytest.mark.parametrize(
    ("takes", "expected"),
    [
        ("all", [-300, -30, -10]),
        ("original", [-100, -10, -10]),
        ("busted_plus_one", [-200, -20, -10]),
        ("one_bet", [-100, -10, -10]),
    ],
)
@pytest.mark.parametrize("pay_order", ["in_turn", "losers_first"])
def test_a_dealer_blackjack_takes_from_each_bettor_apart(takes, expected, pay_order):
    """The first hand busts and the second doubles. One backer is on both, one on the second."""
    behind = [{"bet": "10", **says(*each)} for each in (["match"] * 2, ["second", "decline"])]
    spot = {"bet": "100", "actions": ["split", "hit", "double"], "behind": behind}
    rules = {"hole_card": "none", "blackjack_takes": takes, "bettors_per_spot": 3}
    line = {"rules": rules, "cards": "8S TS 8H 7S KS 3S 9S AS", "spots": [spot]}
    round = written.settle(line, Procedure(pay_order=pay_order))
    assert [bettor.net / 100 for bettor in round.spot(1).bettors] == expected


def test_offers_are_each_bettors_own_but_an_early_surrender_binds_all():
    owner = {"even_money": True}
    assert nets("A A K K", "", {"insurance": "5"}, {}, owner=owner) == [100, 10, 0]
    owner = {"early_surrender": True}
    assert nets("T A 6 K", "", {}, {}, owner=owner, surrender="early") == [-50, -5, -5]


def test_the_owner_is_settled_first_and_only_a_backers_step_names_its_bettor():
    steps = backed("T 9 T 9", "stand", {}, {}).settlements
    assert [StepName.of(step).to_json().get("bettor") for step in steps] == [None, 1, 2]


def test_a_backer_needs_an_owner_and_a_place():
    round = opened(bettors_per_spot=2)
    assert error_of(dealer.apply, round, Bet(1, 100, bettor=1)).problem is Problem.NOBODY_TO_BACK
    round = dealer.play(round, Bet(1, 100), Bet(1, 100, bettor=1))
    for move, problem in [
        (Bet(1, 100, bettor=2), Problem.TOO_MANY_BETTORS),
        (Bet(1, 100, bettor=1), Problem.ALREADY_BET),
        (Withdraw(1), Problem.STILL_BACKED),
    ]:
        assert error_of(dealer.apply, round, move).problem is problem
    assert dealer.play(round, Withdraw(1, 1), Withdraw(1)).spots == ()


@pytest.mark.parametrize(
    ("action", "backer", "problem", "where"),
    [
        ("split", says(), Problem.ANSWER_MISSING, ()),
        ("split", says("decline"), Problem.ANSWER_NOT_ALLOWED, ("answers", 1)),
        ("split", says("match 10"), Problem.TAKES_NO_AMOUNT, ("answers", 1)),
        ("double", says("match 5"), Problem.EXACT_STAKE, ("answers", 1)),
        ("stand", says("match"), Problem.ANSWER_LEFT_OVER, ("answers", 1)),
        ("stand", {"bet": "0.3"}, Problem.OFF_CHIP_SIZE, ("bet",)),
        ("stand", {"early_surrender": True}, Problem.UNKNOWN_KEY, ()),
    ],
)
def test_a_backers_fault_is_named_with_its_place(action, backer, problem, where):
    error = error_of(backed, "5 9 5 9 T T", action, backer)
    assert (error.problem, error.where) == (problem, ("spots", 1, "behind", 1, *where))
