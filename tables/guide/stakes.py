"""Which bets to teach with, inside a house's limits."""

from dataclasses import replace
from typing import NamedTuple

from tables.blackjack.house.house_rules import House
from tables.blackjack.money import HALF, Amount, Odds
from tables.blackjack.payouts import most_insurance, winnings
from tables.blackjack.rules import Rules


class Rounding(NamedTuple):
    """A share of a bet that falls between two amounts that chips can make."""

    bet: Amount
    below: Amount
    above: Amount
    paid: Amount


def plain_bet(house: House) -> Amount:
    """A small bet that can be insured and needs no rounding, if the limits hold one."""
    rules, limits = house.rules, house.limits
    bets = [limits.least * times for times in (2, 4, 10, 1)] + [limits.most]
    return min(
        (bet for bet in bets if bet <= limits.most),
        key=lambda bet: (
            not most_insurance(rules, bet),
            sum(bool(_rounding(rules, bet, odds)) for odds in (rules.blackjack_pays, HALF)),
        ),
    )


def rounded_bet(house: House, odds: Odds) -> Rounding | None:
    """If two bets a step apart both come out exactly at these odds, every bet does."""
    for bet in house.bets[:2]:
        if rounding := _rounding(house.rules, bet, odds):
            return rounding
    return None


def _rounding(rules: Rules, bet: Amount, odds: Odds) -> Rounding | None:
    below = winnings(replace(rules, rounding="down"), bet, odds)
    above = winnings(replace(rules, rounding="up"), bet, odds)
    return Rounding(bet, below, above, winnings(rules, bet, odds)) if below != above else None
