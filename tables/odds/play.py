"""The best play of one hand for its own cards.

Every value here is by up card, and is multiplied by that up card's chance. The dealer's cards can
be reckoned as drawn after the player's, since the order of unseen cards changes nothing. A peek
then only means that rounds with a dealer blackjack count for nothing in a decision, which is
exactly how it conditions the player's draws.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from tables.blackjack.rules import Rules

from .dealer import Dealer
from .hands import all_hands
from .multisets import Flags, Floats, Ints, counts_of
from .stock import Stock

_DOUBLE_TOTALS = {"9-11": (9, 10, 11), "10-11": (10, 11)}
_THREE_CARD_PREMIUMS = {"six_seven_eight": (6, 7, 8), "triple_seven": (7, 7, 7)}


class Role(Enum):
    ORIGINAL = auto()
    FIRST_SPLIT = auto()
    LATER_SPLIT = auto()


class Terms(NamedTuple):
    """What the rules mean for a hand in one role. `refund` is under a dealer blackjack."""

    may_double: bool
    earns_premiums: bool
    refund: float
    refund_doubled: float

    @classmethod
    def of(cls, rules: Rules, role: Role) -> "Terms":
        is_original = role is Role.ORIGINAL
        refunds = (0.0, 0.0)
        if rules.hole_card == "none" and rules.blackjack_takes == "original":
            refunds = (1.0, 1.0) if role is Role.LATER_SPLIT else (0.0, 0.5)
        return cls(
            is_original or rules.double_after_split,
            bool(rules.premiums) and (is_original or rules.premiums_on == "any"),
            *refunds,
        )


@dataclass(frozen=True)
class Outlook:
    """For some hands, each with certain cards gone. `live` is the chance that play counts."""

    hands: Ints
    up: Floats
    blackjack: Floats
    live: Floats
    standing: Floats

    @classmethod
    def of(cls, rules: Rules, stock: Stock, dealer: Dealer, hands: Ints, gone: Ints) -> "Outlook":
        up, blackjack = stock.next_card(counts_of(gone))
        live = up - blackjack if rules.hole_card == "peek" else up
        standing = 2 * (up - blackjack) - dealer.shortfall(gone, all_hands().best[hands])
        return cls(hands, up, blackjack, live, standing)

    def ending(self, rules: Rules, terms: Terms, *, doubled: bool = False) -> Floats:
        """What a unit stake gets back if the hand takes no more cards."""
        refund = terms.refund_doubled if doubled else terms.refund
        back = self.standing + refund * self.blackjack
        if terms.earns_premiums and (not doubled or rules.premiums_on == "any"):
            multiples = premium_multiples(rules)[self.hands]
            paid = np.flatnonzero(multiples)
            back[paid] = multiples[paid, None] * self.live[paid]
        return back


def premium_multiples(rules: Rules) -> Floats:
    """By hand: what its premium gives back for a unit stake, or 0."""
    hands = all_hands()
    multiples = np.zeros(hands.bust)
    for name, odds in rules.premiums.items():
        cards = _THREE_CARD_PREMIUMS.get(name)
        multiples[hands.find(cards) if cards else hands.of_size[5]] = float(odds.multiple)
    return multiples


@dataclass(frozen=True)
class Play:
    """By hand and up card, what each action gets back, less any added stake. Illegal is -inf."""

    stand: Floats
    hit: Floats
    double: Floats

    @classmethod
    def solve(cls, rules: Rules, stock: Stock, outlook: Outlook, terms: Terms) -> "Play":
        hands = all_hands()
        draw, _ = stock.next_card(hands.counts)
        stand = outlook.ending(rules, terms)
        may_hit = _may_hit(rules, terms)
        hit, double = np.full_like(stand, -np.inf), np.full_like(stand, -np.inf)
        # The extra row is the bust hand, which gets nothing back.
        best = np.vstack([stand, np.zeros(10)])
        for level in reversed(hands.of_size[2:]):
            rows = level.start + np.flatnonzero(may_hit[level])
            hit[rows] = np.einsum("hv,hvu->hu", draw[rows], best[hands.after[rows]])
            best[rows] = np.maximum(stand[rows], hit[rows])
        rows = np.flatnonzero(_may_double(rules, terms))
        ending = np.vstack([outlook.ending(rules, terms, doubled=True), np.zeros(10)])
        once = np.einsum("hv,hvu->hu", draw[rows], ending[hands.after[rows]])
        double[rows] = 2 * once - outlook.live[rows]
        return cls(stand, hit, double)

    @property
    def doubles(self) -> Flags:
        return self.double > np.maximum(self.stand, self.hit)

    @property
    def hits(self) -> Flags:
        return (self.hit > self.stand) & ~self.doubles


def _may_hit(rules: Rules, terms: Terms) -> Flags:
    hands = all_hands()
    may_hit = hands.best < 21
    if not terms.earns_premiums:
        return may_hit
    if rules.five_under:
        may_hit |= hands.is_soft
    may_hit[premium_multiples(rules) > 0] = False
    return may_hit


def _may_double(rules: Rules, terms: Terms) -> Flags:
    hands = all_hands()
    allowed: Flags = (hands.size == 2) & (hands.best < 21) & terms.may_double
    if rules.double_on == "any":
        return allowed
    return allowed & ~hands.is_soft & np.isin(hands.hard, _DOUBLE_TOTALS[rules.double_on])
