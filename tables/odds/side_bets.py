"""The edges of insurance and the side bets, off the top of a fresh shoe."""

from fractions import Fraction

from tables.blackjack.money import INSURANCE_ODDS
from tables.blackjack.rules import Rules
from tables.blackjack.side_bets.deals import average_return


def side_bet_edge(rules: Rules, name: str) -> Fraction:
    return 1 - average_return(rules.side_bets[name], rules)


def insurance_edge(rules: Rules) -> Fraction:
    """Over all hands, with only the dealer's ace seen."""
    return 1 - Fraction(16 * rules.decks, 52 * rules.decks - 1) * INSURANCE_ODDS.multiple
