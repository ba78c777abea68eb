"""Early surrender, even money, insurance and the peek."""

import pytest

from tables.blackjack import dealer
from tables.blackjack.errors import Problem
from tables.blackjack.moves import Answer, Offer

from .written_rounds import dealt, refusal, result

EARLY = {"early_surrender": True}
EVEN = {"even_money": True}
INSURED = {"insurance": "50"}


def test_early_surrender_is_offered_against_an_ace():
    assert result("T A 6 K", "", EARLY, surrender="early") == "surrender -50 v A K"


@pytest.mark.parametrize(
    ("cards", "actions", "rules"),
    [
        ("T T 6 A", "", {"surrender": "late"}),
        ("T 9 6 9", "stand", {}),
        ("A T K 9", "", {}),
        ("T A 6 K", "", {"surrender_against_ace": False}),
        ("T T 6 9", "stand", {"hole_card": "none"}),
    ],
    ids=["late", "nine up", "blackjack", "ace barred", "no hole card"],
)
def test_early_surrender_is_not_offered(cards, actions, rules):
    assert refusal(cards, actions, EARLY, **{"surrender": "early"} | rules) == Problem.NOT_OFFERED


def test_a_hand_that_declines_early_surrender_may_surrender_later():
    assert result("T T 6 9", "surrender", surrender="early") == "surrender -50 v T 9"


def test_a_hand_that_an_offer_settles_gets_no_later_one():
    assert refusal("T A 6 K", "", EARLY | INSURED, surrender="early") == Problem.NOT_OFFERED
    assert refusal("A A K K", "", EVEN | INSURED) == Problem.NOT_OFFERED


def test_even_money_is_independent_of_insurance_and_of_what_blackjack_pays():
    rules = {"insurance": False, "blackjack_pays": "6:5"}
    assert result("A A K 9", "", EVEN, **rules) == "even_money 100 v A 9"


def test_even_money_needs_its_setting_an_ace_up_and_a_blackjack():
    assert refusal("A A K 9", "", EVEN, even_money=False) == Problem.NOT_OFFERED
    assert refusal("A T K 9", "", EVEN) == Problem.NOT_OFFERED
    assert refusal("T A K 9", "stand", EVEN) == Problem.NOT_OFFERED


def test_an_offer_named_by_a_plain_string_is_the_same_offer():
    round = dealt("A A K 9", Answer(1, "even_money", True))
    assert (round.spot(1).hands[0].outcome, round.spot(1).net) == ("even_money", 10_000)


def test_insurance_can_be_turned_off():
    assert refusal("T A 9 K", "", INSURED, insurance=False) == Problem.NOT_OFFERED


def test_an_insured_blackjack_pushes_and_its_insurance_wins():
    assert result("A A K K", "", INSURED) == "push 100 v A K"


def test_half_the_bet_is_never_rounded_up_for_insurance():
    rules = {"smallest_chip": "1", "rounding": "up"}
    assert result("T A 9 K", "", {"bet": "5", "insurance": "2"}, **rules) == "lose -1 v A K"
    assert refusal("T A 9 K", "", {"bet": "5", "insurance": "3"}, **rules) == Problem.ABOVE_MAXIMUM


@pytest.mark.parametrize(
    ("stake", "problem"), [("0", Problem.NOT_POSITIVE), ("0.25", Problem.OFF_CHIP_SIZE)]
)
def test_insurance_is_a_positive_number_of_chips(stake, problem):
    assert refusal("T A 9 K", "", {"insurance": stake}) == problem


def test_a_bet_of_one_chip_cannot_be_insured():
    assert refusal("T A 9 K", "", {"bet": "0.5", "insurance": "0.5"}) == Problem.NOT_OFFERED


def test_insurance_without_an_amount_is_half_the_bet():
    round = dealer.apply(dealt("T A 9 K"), Answer(1, Offer.INSURANCE, True))
    assert round.spot(1).owner.insurance == round.log[-1].amount == 5_000


def test_insurance_is_collected_after_the_peek_and_before_anyone_acts():
    round = dealt("T A 9 7", Answer(1, Offer.INSURANCE, True))
    assert (round.spot(1).net, round.is_over) == (-5_000, False)


def test_insurance_is_settled_whatever_becomes_of_the_hand():
    rules = {"hole_card": "none", "surrender": "early"}
    assert result("T A 6 K", "surrender", INSURED, **rules) == "surrender 50 v A K"
    assert result("T A 6 5", "surrender", INSURED, **rules) == "surrender -100 v A 5"
