"""A payout as a dealer works it: colour by colour, the sum, then one rounding."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from typing import NamedTuple

from ..money import Amount, Odds
from ..payouts import winnings
from ..rules import Rules
from .chips import Pile

# Hundredths of a chip, like an Amount, but not always whole ones: 5 at 4:3 wins 2000/3.
Exact = Fraction


class Colour(NamedTuple):
    pile: Pile
    each_wins: Exact
    wins: Exact


@dataclass(frozen=True, slots=True)
class Working:
    colours: tuple[Colour, ...]
    stake: Amount
    exact: Exact
    paid: Amount

    @property
    def is_rounded(self) -> bool:
        return self.paid != self.exact


def stake_of(piles: Iterable[Pile]) -> Amount:
    return sum(pile.amount for pile in piles)


def work_out(rules: Rules, piles: Iterable[Pile], odds: Odds) -> Working:
    colours = tuple(
        Colour(pile, pile.value * odds.ratio, pile.amount * odds.ratio)
        for pile in sorted(piles, reverse=True)
    )
    stake = stake_of(colour.pile for colour in colours)
    exact = sum((colour.wins for colour in colours), Fraction())
    return Working(colours, stake, exact, winnings(rules, stake, odds))


def rounded_by_colour(rules: Rules, piles: Iterable[Pile], odds: Odds) -> Amount:
    """What a dealer pays who wrongly rounds each colour before adding."""
    return sum(winnings(rules, pile.amount, odds) for pile in piles)


def may_need_rounding(rules: Rules, step: Amount, odds: Odds) -> bool:
    """Whether some stake that is a multiple of `step` wins what the chips cannot make."""
    return step * odds.ratio % rules.smallest_chip != 0


class Share(StrEnum):
    """The three sums that a dealer may be asked for."""

    WINNINGS = auto()
    RETURNED = auto()
    TAKEN = auto()


class Result(NamedTuple):
    """How a stake ended. `net` is the player's gain, and below zero for a loss."""

    stake: Amount
    net: Amount

    def share(self, share: Share) -> Amount:
        if share is Share.RETURNED:
            return self.stake + self.net
        return max(self.net if share is Share.WINNINGS else -self.net, 0)


def won_at(rules: Rules, stake: Amount, odds: Odds) -> Result:
    return Result(stake, winnings(rules, stake, odds))


def share_of(results: Iterable[Result], share: Share) -> Amount:
    return sum(result.share(share) for result in results)
