"""The edges of insurance and the side bets, off the top of a fresh shoe."""

from fractions import Fraction

from tables.blackjack.money import INSURANCE_ODDS
from tables.blackjack.rules import Rules
from tables.blackjack.side_bets.bets import LooksAt
from tables.blackjack.side_bets.deals import average_return

from . import dealer_bets


def side_bet_edge(rules: Rules, name: str) -> Fraction | float:
    bet = rules.side_bets[name]
    if bet.cards is LooksAt.DEALER:
        return 1 - dealer_bets.average_return(bet, rules)
    return 1 - average_return(bet, rules)


def insurance_edge(rules: Rules) -> Fraction:
    """Over all hands, with only the dealer's ace seen."""
    return 1 - Fraction(16 * rules.decks, 52 * rules.decks - 1) * INSURANCE_ODDS.multiple
