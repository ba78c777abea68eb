"""What the rules mean for one hand: what it may do, and what it gets back."""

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
from .outlook import Outlook, UpCards, unchecked_up_cards

_LONGEST_HAND = 21


def most_cards_doubled(rules: Rules) -> int:
    return _LONGEST_HAND if rules.double_cards == "any" else rules.double_cards


def takes_one_bet(rules: Rules) -> bool:
    """Whether a dealer blackjack can come after the players act, and then spares added stakes."""
    return not rules.always_peeks and rules.blackjack_takes != "all"


def first_open_hand_loses(rules: Rules) -> bool:
    """Whether that one bet falls on a later hand, if the first is already settled."""
    return takes_one_bet(rules) and rules.blackjack_takes != "original"


class Role(Enum):
    """Where a dealer blackjack takes one bet, a split's first hand loses it and no later one."""

    ORIGINAL = auto()
    FIRST_SPLIT = auto()
    LATER_SPLIT = auto()

    def as_played(self, rules: Rules) -> "Role":
        """Where any open hand can lose that bet, each is played as if another will."""
        is_spared = self is Role.FIRST_SPLIT and first_open_hand_loses(rules)
        return Role.LATER_SPLIT if is_spared else self


SPLIT_ROLES = (Role.FIRST_SPLIT, Role.LATER_SPLIT)


class Terms(NamedTuple):
    """All that the rules mean for a hand in one role. `refund` is under a dealer blackjack.

    A premium is its name and what it gives back for a unit stake.
    """

    unchecked: UpCards
    must_hit_11: bool
    double_cards: int
    double_totals: tuple[int, ...] | None
    premiums: tuple[tuple[str, float], ...]
    doubled_earns_premiums: bool
    refund: float
    refund_doubled: float
    busts_wait: bool

    @classmethod
    def of(cls, rules: Rules, role: Role) -> Self:
        is_original, on_any = role is Role.ORIGINAL, rules.premiums_on == "any"
        premiums = rules.premiums if is_original or on_any else {}
        refunds = (0.0, 0.0)
        if takes_one_bet(rules):
            refunds = (1.0, 1.0) if role is Role.LATER_SPLIT else (0.0, 0.5)
        return cls(
            unchecked_up_cards(rules),
            rules.must_hit_11,
            most_cards_doubled(rules) if is_original or rules.double_after_split else 0,
            rules.double_totals,
            tuple((name, float(odds.multiple)) for name, odds in premiums.items()),
            on_any,
            *refunds,
            takes_one_bet(rules) and rules.blackjack_takes == "one_bet",
        )

    def ending(self, outlook: Outlook, held: Ints | slice, *, doubled: bool = False) -> Floats:
        """What a unit stake gets back if the outlook's hands take no more cards."""
        back = outlook.standing + self._refunded(outlook, doubled=doubled)
        multiples = self.premium_multiples(doubled=doubled)[held]
        paid = np.flatnonzero(multiples)
        back[paid] = multiples[paid, None] * outlook.live[paid]
        return back

    def if_bust(self, outlook: Outlook, *, doubled: bool = False) -> Floats:
        """What it would get back, if those hands were sure to go bust."""
        return self.busts_wait * self._refunded(outlook, doubled=doubled)

    def _refunded(self, outlook: Outlook, *, doubled: bool) -> Floats:
        return (self.refund_doubled if doubled else self.refund) * outlook.unseen

    def premium_multiples(self, *, doubled: bool = False) -> Floats:
        """By hand, and 0 where there is no premium."""
        return _multiples(self.premiums if self.doubled_earns_premiums or not doubled else ())

    def waits_doubled(self, held: int) -> Flags:
        """By the card that a double draws, whether the hand is then left to meet the dealer's."""
        waits = np.append(self.premium_multiples(doubled=True) == 0, self.busts_wait)
        after_a_card: Flags = waits[all_hands().after[held]]
        return after_a_card

    def may_hit(self) -> Flags:
        hands = all_hands()
        allowed: Flags = hands.best < 21
        if any(PREMIUMS[name].is_for_length for name, _ in self.premiums):
            allowed |= hands.is_soft
        allowed &= self.premium_multiples() == 0
        return allowed

    def may_not_stand(self) -> Flags:
        return self.may_hit() & (all_hands().best <= 11) & self.must_hit_11

    def may_double(self) -> Flags:
        hands = all_hands()
        allowed = self.may_hit() & (hands.best < 21)
        allowed &= (hands.size >= 2) & (hands.size <= self.double_cards)
        if self.double_totals is not None:
            allowed &= ~hands.is_soft & np.isin(hands.hard, self.double_totals)
        return allowed


def hands_that_meet(wanted: Conditions) -> Flags:
    """By hand. These hands know a card only by what it counts, so they cannot tell 10 from K."""
    hands = all_hands()
    made = np.ones(hands.bust, dtype=bool)
    for span, numbers in (wanted.count, hands.size), (wanted.total, hands.best):
        if span:
            made &= (span.least <= numbers) & (numbers <= span.most)
    for rank in set(wanted.ranks):
        made &= hands.counts[:, Card(rank, SUITS[0]).points - 1] >= wanted.ranks.count(rank)
    return made


@lru_cache(maxsize=8)
def _multiples(premiums: tuple[tuple[str, float], ...]) -> Floats:
    multiples = np.zeros(all_hands().bust)
    for name, multiple in premiums:
        made = hands_that_meet(PREMIUMS[name].conditions)
        multiples[made] = np.maximum(multiples[made], multiple)
    return multiples
