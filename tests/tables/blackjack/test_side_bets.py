from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb, prod
from random import Random

import pytest

from tables.blackjack.cards import ACE, DECK, parse_cards
from tables.blackjack.conditions import Conditions
from tables.blackjack.rules import Rules
from tables.blackjack.side_bets.bets import SIDE_BETS
from tables.blackjack.side_bets.deals import plainest_deal, some_deal
from tables.blackjack.side_bets.published import PUBLISHED

from .written_rounds import result

NINES = {"flush": "9:1", "straight": "9:1", "trips": "9:1"}
GRADED = {
    "suited_trips": "100:1",
    "straight_flush": "40:1",
    "trips": "30:1",
    "straight": "10:1",
    "flush": "5:1",
}
PERFECT_PAIRS = {"suited": "25:1", "same_color": "12:1", "any": "6:1"}


def pay_table(bet, lines):
    return Rules.from_mapping({"side_bets": {bet: lines}}).side_bets[bet]


@pytest.mark.parametrize(
    ("bet", "cards", "satisfied"),
    [
        ("pairs", "9S 9H 2C", "any"),
        ("pairs", "9S 9C 2C", "any same_color"),
        ("pairs", "9D 9H 2C", "any same_color"),
        ("pairs", "9S 9S 2C", "any same_color suited"),
        ("pairs", "KS QS KS", ""),
        ("three_card", "2S 9S KS", "flush"),
        ("three_card", "9S 9S KS", "flush"),
        ("three_card", "3S AH 2S", "straight"),
        ("three_card", "JS 9H TS", "straight"),
        ("three_card", "9S 9H 9S", "trips"),
        ("three_card", "AS QS KS", "flush straight straight_flush"),
        ("three_card", "9S 9S 9S", "flush trips suited_trips"),
        ("three_card", "KS AS 2S", "flush"),
        ("three_card", "TS KH KS", ""),
    ],
)
def test_the_lines_that_cards_satisfy(bet, cards, satisfied):
    made = SIDE_BETS[bet].lines_made_by(parse_cards(cards))
    assert {line.name for line in made} == set(satisfied.split())


def test_the_highest_paying_line_wins_even_if_it_is_the_commoner():
    table = pay_table("pairs", {"any": "7:1", "suited": "13:2"})
    assert table.winning_line(parse_cards("9S 9S 2C")).name == "any"


def test_of_lines_that_pay_the_same_the_rarest_wins():
    assert pay_table("three_card", NINES).winning_line(parse_cards("7S 8S 9S")).name == "straight"


@pytest.mark.parametrize(
    ("conditions", "cards", "holds"),
    [
        (Conditions(of_a_kind=2, same_suit=True), "9S 9H 9S", True),
        (Conditions(of_a_kind=2, same_suit=True), "9S 9H 2S", False),
        (Conditions(ranks="QQ", same_color=True), "QH 2S QD", True),
        (Conditions(ranks="QQ"), "QH KH 2S", False),
    ],
)
def test_only_the_cards_of_the_wanted_ranks_need_match_in_suit(conditions, cards, holds):
    assert conditions.hold_for(parse_cards(cards)) == holds


@pytest.mark.parametrize("name", [*SIDE_BETS, *PUBLISHED])
def test_every_example_is_paid_at_its_line(name):
    bet, rules, random = (SIDE_BETS | PUBLISHED)[name], Rules(), Random(1)
    for line in bet.lines:
        assert bet.winning_line(plainest_deal(bet, line, rules)) == line
        deals = {some_deal(bet, line, rules, random) for _ in range(30)}
        assert {bet.winning_line(deal) for deal in deals} == {line}
        assert {deal[0].suit for deal in deals} == set(line.conditions.suit or "SHDC")


def test_a_side_stake_may_pass_the_limit_is_rounded_and_stands_against_a_blackjack():
    rules = {"side_bets": {"pairs": {"any": "10:3"}}, "max_bet": "100"}
    spot = {"side_bets": {"pairs": "200"}}
    assert result("9 T 9 A", "", spot, **rules) == "lose 566.5 v T A"
    assert result("9 T 9 A", "", spot, **rules, rounding="up") == "lose 567 v T A"


# The project's reference figures, from an exact enumeration made apart from this engine. Their
# source notes that the 9:1 table agrees with Wizard of Odds.
@pytest.mark.parametrize(
    ("bet", "lines", "edges"),
    [
        ("three_card", NINES, {2: "7.26178", 6: "3.23857"}),
        ("three_card", GRADED, {2: "11.16725", 6: "4.62097"}),
        ("pairs", PERFECT_PAIRS, {2: "22.3301", 6: "6.10932"}),
        ("pairs", {"any": "11:1"}, {2: "18.4466", 6: "11.25402"}),
    ],
)
def test_counting_every_combination_gives_the_known_house_edge(bet, lines, edges):
    table, size = pay_table(bet, lines), 2 if bet == "pairs" else 3
    returned = dict.fromkeys(edges, 0)
    for cards in combinations_with_replacement(DECK, size):
        if line := table.winning_line((*cards, ACE)):
            for decks in edges:
                ways = prod(comb(decks, cards.count(card)) for card in set(cards))
                returned[decks] += ways * line.pays.multiple
    for decks, percent in edges.items():
        assert round(100 * (1 - returned[decks] / comb(52 * decks, size)), 5) == Fraction(percent)
