"""The best play of one hand for its own cards.

Every value here is by up card, and is multiplied by that up card's chance. The dealer's cards can
be reckoned as drawn after the player's, since the order of unseen cards changes nothing. A peek
then only means that rounds with a dealer blackjack count for nothing in a decision, which is
exactly how it conditions the player's draws.
"""

from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from tables.blackjack.cards import SUITS, Card
from tables.blackjack.conditions import Conditions
from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.rules import Rules

from .hands import all_hands
from .multisets import Flags, Floats, Ints
from .outlook import Outlook, outlook_given_hand
from .stock import Stock

_DOUBLE_TOTALS = {"9-11": (9, 11), "10-11": (10, 11)}


class Role(Enum):
    ORIGINAL = auto()
    FIRST_SPLIT = auto()
    LATER_SPLIT = auto()


class Terms(NamedTuple):
    """All that the rules mean for a hand in one role. `refund` is under a dealer blackjack.

    A premium is its name and what it gives back for a unit stake.
    """

    peek: bool
    double_on: str | None
    premiums: tuple[tuple[str, float], ...]
    doubled_earns_premiums: bool
    refund: float
    refund_doubled: float

    @classmethod
    def of(cls, rules: Rules, role: Role) -> Self:
        is_original, on_any = role is Role.ORIGINAL, rules.premiums_on == "any"
        premiums = rules.premiums if is_original or on_any else {}
        refunds = (0.0, 0.0)
        if not rules.always_peeks and rules.blackjack_takes == "original":
            refunds = (1.0, 1.0) if role is Role.LATER_SPLIT else (0.0, 0.5)
        return cls(
            rules.always_peeks,
            rules.double_on if is_original or rules.double_after_split else None,
            tuple((name, float(odds.multiple)) for name, odds in premiums.items()),
            on_any,
            *refunds,
        )

    def ending(self, outlook: Outlook, held: Ints | slice, *, doubled: bool = False) -> Floats:
        """What a unit stake gets back if the outlook's hands take no more cards."""
        refund = self.refund_doubled if doubled else self.refund
        back = outlook.standing + refund * outlook.blackjack
        if self.premiums and (self.doubled_earns_premiums or not doubled):
            multiples = _premium_multiples(self)[held]
            paid = np.flatnonzero(multiples)
            back[paid] = multiples[paid, None] * outlook.live[paid]
        return back

    def waits_doubled(self, held: int) -> Flags:
        """By the card that a double draws, whether the hand is then left to meet the dealer's."""
        waits = np.append(_premium_multiples(self) * self.doubled_earns_premiums == 0, False)
        after_a_card: Flags = waits[all_hands().after[held]]
        return after_a_card


def hands_that_meet(wanted: Conditions) -> Flags:
    """By hand. These hands know a card only by what it counts, so they cannot tell 10 from K."""
    hands = all_hands()
    made: Flags = hands.size == wanted.count
    for rank in set(wanted.ranks):
        made &= hands.counts[:, Card(rank, SUITS[0]).points - 1] >= wanted.ranks.count(rank)
    return made


def _premium_multiples(terms: Terms) -> Floats:
    """By hand, and 0 where there is no premium."""
    hands = all_hands()
    multiples = np.zeros(hands.bust)
    for name, multiple in terms.premiums:
        made = hands_that_meet(PREMIUMS[name].conditions)
        multiples[made] = np.maximum(multiples[made], multiple)
    return multiples


@dataclass(frozen=True)
class Play:
    """By hand and up card, what each action gets back, less any added stake. Illegal is -inf."""

    stand: Floats
    hit: Floats
    double: Floats

    @property
    def doubles(self) -> Flags:
        return self.double > np.maximum(self.stand, self.hit)

    @property
    def hits(self) -> Flags:
        return (self.hit > self.stand) & ~self.doubles


@lru_cache(maxsize=8)
def best_play(stock: Stock, hits_soft_17: bool, terms: Terms) -> Play:
    hands, outlook = all_hands(), outlook_given_hand(stock, hits_soft_17, peek=terms.peek)
    # The player's next card has the same chances as an up card.
    draw, every = outlook.up, slice(None)
    stand, may_hit = terms.ending(outlook, every), _may_hit(terms)
    hit, double = np.full_like(stand, -np.inf), np.full_like(stand, -np.inf)
    # The extra row is the bust hand, which gets nothing back.
    best = np.vstack([stand, np.zeros(10)])
    for level in reversed(hands.of_size[2:]):
        rows = level.start + np.flatnonzero(may_hit[level])
        hit[rows] = np.einsum("hv,hvu->hu", draw[rows], best[hands.after[rows]])
        best[rows] = np.maximum(stand[rows], hit[rows])
    rows = np.flatnonzero(_may_double(terms))
    ending = np.vstack([terms.ending(outlook, every, doubled=True), np.zeros(10)])
    once = np.einsum("hv,hvu->hu", draw[rows], ending[hands.after[rows]])
    double[rows] = 2 * once - outlook.live[rows]
    return Play(stand, hit, double)


def _may_hit(terms: Terms) -> Flags:
    hands = all_hands()
    may_hit: Flags = hands.best < 21
    if any(PREMIUMS[name].is_for_length for name, _ in terms.premiums):
        may_hit |= hands.is_soft
    may_hit[_premium_multiples(terms) > 0] = False
    return may_hit


def _may_double(terms: Terms) -> Flags:
    hands = all_hands()
    allowed: Flags = (hands.size == 2) & (hands.best < 21) & (terms.double_on is not None)
    if terms.double_on not in _DOUBLE_TOTALS:
        return allowed
    least, most = _DOUBLE_TOTALS[terms.double_on]
    return allowed & ~hands.is_soft & (least <= hands.hard) & (hands.hard <= most)
