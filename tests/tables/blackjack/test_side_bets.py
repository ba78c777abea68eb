from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb, prod

import pytest

from tables.blackjack.cards import DECK, parse_cards
from tables.blackjack.rules import Rules
from tables.blackjack.side_bets import LINES, SideBet, winning_line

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
        (SideBet.PAIRS, "9S 9H 2C", "any"),
        (SideBet.PAIRS, "9S 9C 2C", "any same_color"),
        (SideBet.PAIRS, "9D 9H 2C", "any same_color"),
        (SideBet.PAIRS, "9S 9S 2C", "any same_color suited"),
        (SideBet.PAIRS, "KS QS KS", ""),
        (SideBet.THREE_CARD, "2S 9S KS", "flush"),
        (SideBet.THREE_CARD, "9S 9S KS", "flush"),
        (SideBet.THREE_CARD, "3S AH 2S", "straight"),
        (SideBet.THREE_CARD, "JS 9H TS", "straight"),
        (SideBet.THREE_CARD, "9S 9H 9S", "trips"),
        (SideBet.THREE_CARD, "AS QS KS", "flush straight straight_flush"),
        (SideBet.THREE_CARD, "9S 9S 9S", "flush trips suited_trips"),
        (SideBet.THREE_CARD, "KS AS 2S", "flush"),
        (SideBet.THREE_CARD, "TS KH KS", ""),
    ],
)
def test_the_lines_that_cards_satisfy(bet, cards, satisfied):
    alone = [pay_table(bet, {line: "1:1"}) for line in LINES[bet]]
    paid = [winning_line(bet, table, *parse_cards(cards)) for table in alone]
    assert [line for line in paid if line] == satisfied.split()


def test_the_highest_paying_line_wins_even_if_it_is_the_commoner():
    table = pay_table(SideBet.PAIRS, {"any": "7:1", "suited": "13:2"})
    assert winning_line(SideBet.PAIRS, table, *parse_cards("9S 9S 2C")) == "any"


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
        (SideBet.THREE_CARD, NINES, {2: "7.26178", 6: "3.23857"}),
        (SideBet.THREE_CARD, GRADED, {2: "11.16725", 6: "4.62097"}),
        (SideBet.PAIRS, PERFECT_PAIRS, {2: "22.3301", 6: "6.10932"}),
        (SideBet.PAIRS, {"any": "11:1"}, {2: "18.4466", 6: "11.25402"}),
    ],
)
def test_counting_every_combination_gives_the_known_house_edge(bet, lines, edges):
    table, size = pay_table(bet, lines), 2 if bet is SideBet.PAIRS else 3
    returned = dict.fromkeys(edges, 0)
    for cards in combinations_with_replacement(DECK, size):
        if line := winning_line(bet, table, *(*cards, DECK[0])[:3]):
            for decks in edges:
                ways = prod(comb(decks, cards.count(card)) for card in set(cards))
                returned[decks] += ways * table[line].multiple
    for decks, percent in edges.items():
        assert round(100 * (1 - returned[decks] / comb(52 * decks, size)), 5) == Fraction(percent)
