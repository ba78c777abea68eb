from random import Random

import pytest

from tables.blackjack.cards import Card, parse_cards, total_of
from tables.blackjack.money import EVENS
from tables.blackjack.options import can_double_into
from tables.blackjack.payouts import premium_of
from tables.blackjack.premium_examples import example_hand, near_miss_ranks, premium_ranks
from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.round import Hand
from tables.blackjack.rules import Rules

from .written_rounds import result


def paid(rules, ranks):
    return premium_of(rules, Hand(tuple(Card(rank, "S") for rank in ranks)))


@pytest.mark.parametrize("name", PREMIUMS)
def test_each_premium_is_a_setting_and_has_examples_and_near_misses(name):
    rules, random = Rules.from_mapping({name: "1:1"}), Random(1)
    assert premium_of(rules, Hand(example_hand(name))) == (name, EVENS)
    for _ in range(20):
        assert paid(rules, premium_ranks(name, random)) == (name, EVENS)
        missed = near_miss_ranks(name, (), range(19, 24), random)
        assert paid(rules, missed) is None
        assert 19 <= total_of(Card(rank, "S") for rank in missed).best <= 23


@pytest.mark.parametrize(("odds", "winner"), [("3:1", "twenty_one"), ("2:1", "triple_seven")])
def test_of_two_premiums_the_higher_paying_counts_and_then_the_earlier(odds, winner):
    rules = Rules.from_mapping({"triple_seven": "2:1", "twenty_one": odds})
    assert premium_of(rules, Hand(parse_cards("7S 7H 7C")))[0] == winner
    assert set(rules.payable_premiums) == {"twenty_one", winner}


def test_a_shorter_premium_forestalls_a_longer():
    rules = Rules.from_mapping({"six_under": "1:1", "seven_under": "9:1"})
    assert list(rules.payable_premiums) == ["six_under"] == [rules.premium_for_length.name]


def test_a_blackjack_is_no_twenty_one_and_a_split_aces_21_is():
    assert result("A 9 K 9", twenty_one="2:1") == "blackjack 150 v 9 9"
    assert result("A 9 A 9 K 5", "split", twenty_one="2:1") == "twenty_one lose 100 v 9 9"


@pytest.mark.parametrize(
    ("settings", "name", "can"),
    [
        ({}, "triple_seven", True),
        ({"double_on": "9-11"}, "six_seven_eight", False),
        ({"double_on": [13]}, "six_seven_eight", True),
        ({"double_on": [9]}, "twenty_one", False),
        ({"double_on": [10]}, "twenty_one", True),
        ({"double_cards": 3}, "five_under", False),
        ({"double_cards": "any", "double_on": [9]}, "five_under", True),
        ({"double_cards": "any", "double_on": [9]}, "seven_under", False),
    ],
)
def test_which_premiums_a_double_can_make(settings, name, can):
    assert can_double_into(Rules.from_mapping(settings), name) == can
