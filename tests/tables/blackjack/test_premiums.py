from random import Random

import pytest

from tables.blackjack.cards import Card, parse_cards, total_of
from tables.blackjack.conditions import Conditions
from tables.blackjack.money import EVENS
from tables.blackjack.options import can_double_into
from tables.blackjack.payouts import premium_of
from tables.blackjack.premium_examples import example_hand, near_miss_ranks, premium_ranks
from tables.blackjack.premiums import PREMIUMS, Premium
from tables.blackjack.round import Hand
from tables.blackjack.rules import Rules


def paid(rules, ranks):
    return premium_of(rules, Hand(100, tuple(Card(rank, "S") for rank in ranks)))


@pytest.mark.parametrize("name", PREMIUMS)
def test_each_premium_is_a_setting_and_has_examples_and_near_misses(name):
    rules, random = Rules.from_mapping({name: "1:1"}), Random(1)
    assert premium_of(rules, Hand(100, example_hand(name))) == (name, EVENS)
    for _ in range(20):
        assert paid(rules, premium_ranks(name, random)) == (name, EVENS)
        missed = near_miss_ranks(name, range(19, 24), random)
        assert paid(rules, missed) is None
        assert 19 <= total_of(Card(rank, "S") for rank in missed).best <= 23


@pytest.mark.parametrize(("odds", "winner"), [("3:1", "triple_seven"), ("2:1", "five_under")])
def test_of_two_premiums_the_higher_paying_counts_and_then_the_earlier(monkeypatch, odds, winner):
    monkeypatch.setitem(PREMIUMS, "five_under", Premium("five_under", EVENS, Conditions(count=3)))
    rules = Rules.from_mapping({"five_under": "2:1", "triple_seven": odds})
    assert premium_of(rules, Hand(100, parse_cards("7S 7H 7C")))[0] == winner


@pytest.mark.parametrize(
    ("double_on", "name", "can"),
    [
        ("any", "triple_seven", True),
        ("9-11", "six_seven_eight", False),
        ("any", "five_under", False),
    ],
)
def test_which_premiums_a_double_can_make(double_on, name, can):
    assert can_double_into(Rules(double_on=double_on), name) == can
