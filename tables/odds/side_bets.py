"""The edges of insurance and the side bets, by counting the hands of a fresh shoe."""

from fractions import Fraction
from math import comb

from tables.blackjack.cards import parse_cards
from tables.blackjack.money import INSURANCE_ODDS
from tables.blackjack.rules import Rules
from tables.blackjack.side_bets import SideBet, winning_line


def _kinds(bet: SideBet, decks: int) -> tuple[dict[str, int], int]:
    """How many hands there are of each kind that could win, named by an example, and in all."""
    if bet is SideBet.PAIRS:
        pairs = {
            "8H 8H 2C": 52 * comb(decks, 2),
            "8H 8D 2C": 26 * decks**2,
            "8H 8S 2C": 52 * decks**2,
        }
        return pairs, comb(52 * decks, 2)
    suited_trips, straight_flushes = 52 * comb(decks, 3), 12 * 4 * decks**3
    return {
        "8H 8H 8H": suited_trips,
        "8H 8S 8D": 13 * comb(4 * decks, 3) - suited_trips,
        "7H 8H 9H": straight_flushes,
        "7H 8S 9H": 12 * (4 * decks) ** 3 - straight_flushes,
        "2H 8H KH": 4 * comb(13 * decks, 3) - straight_flushes - suited_trips,
    }, comb(52 * decks, 3)


def side_bet_edge(rules: Rules, bet: SideBet) -> Fraction:
    pay_table, (kinds, all_hands) = rules.side_bets[bet], _kinds(bet, rules.decks)
    returned = Fraction()
    for example, hands in kinds.items():
        if line := winning_line(bet, pay_table, *parse_cards(example)):
            returned += hands * pay_table[line].multiple
    return 1 - returned / all_hands


def insurance_edge(rules: Rules) -> Fraction:
    """Over all hands, with only the dealer's ace seen."""
    return 1 - Fraction(16 * rules.decks, 52 * rules.decks - 1) * INSURANCE_ODDS.multiple
