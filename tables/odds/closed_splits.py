"""The chance that a split leaves no hand open, so that a dealer blackjack finds no bet to take.

A hand closes by a premium, or by a bust that does not wait. This is the one figure that needs all
of a spot's hands together, so each is dealt from what the earlier ones left. Four hands can leave
millions of shoes: when there are too many, their average stands for them.
"""

from collections import Counter
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from tables.blackjack.rules import Rules

from .finishes import DealerRules
from .hands import all_hands
from .multisets import ACE, TEN, UNITS, VALUES, Floats, Ints, counts_of, falling, ratio
from .split_hands import ANY, MATCHED, Reached, hands_reached
from .splits import chances_alike, most_hands
from .stock import Stock
from .terms import Role, Terms

# Of shoes with the ways in which the next hand can close.
_MOST_PAIRINGS = 10_000


class Closing(NamedTuple):
    """By pair and up card, given a dealer blackjack."""

    of_one_hand: Floats
    of_every_hand: Floats


class _Draws(NamedTuple):
    """Sets of cards, and in how many orders each counts."""

    codes: Ints
    counts: Ints
    orders: Floats

    @classmethod
    def of(cls, codes: Ints, orders: Floats) -> "_Draws":
        codes, orders = _summed(codes, orders)
        return cls(codes, counts_of(codes), orders)

    def within(self, cards: Floats) -> "_Draws":
        fits = (self.counts <= cards).all(axis=1)
        return _Draws(self.codes[fits], self.counts[fits], self.orders[fits])


class _Shoes(NamedTuple):
    """`cards` less each set of `gone`, with the chance that it is what is left."""

    cards: Floats
    gone: Ints
    chances: Floats

    def chances_of(self, draws: _Draws) -> Floats:
        """`[shoe, draw]`."""
        left, sizes = self.cards - counts_of(self.gone), draws.counts.sum(axis=1)
        longest = int(sizes.max(initial=0))
        ways = falling(left, longest)[:, np.arange(10), draws.counts].prod(axis=2)
        in_order = ratio(ways, falling(left.sum(axis=1), longest)[:, sizes])
        return in_order * draws.orders * self.chances[:, None]

    def after(self, draws: _Draws, most: int) -> "_Shoes":
        codes = self.gone[:, None] + draws.codes
        gone, chances = _summed(codes.ravel(), self.chances_of(draws).ravel())
        if len(gone) <= most:
            return _Shoes(self.cards, gone, chances)
        average = chances @ counts_of(gone) / chances.sum()
        return _Shoes(self.cards - average, np.zeros(1, np.int64), chances.sum(keepdims=True))


def _summed(codes: Ints, weights: Floats) -> tuple[Ints, Floats]:
    codes, places = np.unique(codes[weights > 0], return_inverse=True)
    return codes, np.bincount(places, weights[weights > 0]).astype(np.float64)


def _closings(reached: Reached, terms: Terms, pair: int, up: int) -> _Draws:
    """The cards that a hand draws after its first, if it closes."""
    hands, held = all_hands(), reached.held
    codes = hands.codes[held]
    orders = (terms.premium_multiples()[held] > 0) * reached.standing[:, up]
    orders += (terms.premium_multiples(doubled=True)[held] > 0) * reached.doubled[:, up]
    if not terms.busts_wait:
        rows, values = np.nonzero(hands.after[reached.drew] == hands.bust)
        codes = np.concatenate([codes, hands.codes[reached.drew[rows]] + UNITS[values]])
        orders = np.concatenate([orders, reached.drawing[rows, up]])
    return _Draws.of(codes - UNITS[pair], orders)


@cache
def _cases(most: int) -> Counter[tuple[int, int]]:
    """As in `splits`, by how many hands there are and how many of them start matched."""
    cases: Counter[tuple[int, int]] = Counter()

    def deal(waiting: int, hands: int, matched: int) -> None:
        if not waiting or hands == most:
            cases[hands, matched] += (-1) ** matched
            return
        deal(waiting + 1, hands + 1, matched)
        deal(waiting - 1, hands, matched)
        deal(waiting - 1, hands, matched + 1)

    deal(2, 2, 0)
    return cases


def _chances(
    cards: Floats, closings: list[_Draws], pair: int, most: int, alike: Floats
) -> tuple[float, float]:
    most_shoes = max(_MOST_PAIRINGS // len(closings[ANY].codes), 1)

    @cache
    def after(hands: int, matched: int) -> _Shoes:
        if not hands:
            return _Shoes(cards, np.zeros(1, np.int64), np.ones(1))
        if matched:
            return after(hands - 1, matched - 1).after(closings[MATCHED], most_shoes)
        return after(hands - 1, 0).after(closings[ANY], most_shoes)

    of_every_hand = 0.0
    for (hands, matched), count in _cases(most).items():
        code = UNITS[[pair]] * (hands - 2)
        resplit = after(hands, matched).chances_of(_Draws(code, counts_of(code), np.ones(1)))
        of_every_hand += count * alike[hands - 2 + matched] * resplit.sum()
    return float(after(1, 0).chances.sum()), of_every_hand


@lru_cache(maxsize=8)
def closing_chances(rules: Rules, stock: Stock) -> Closing:
    terms, alike = Terms.of(rules, Role.LATER_SPLIT), chances_alike(rules, stock)
    reached = hands_reached(stock, DealerRules.of(rules), terms, rules.hit_split_aces)
    found = np.zeros((2, 10, 10))
    for pair in VALUES:
        cards = np.array(stock.counts, float) - np.bincount([ACE, TEN, pair, pair], minlength=10)
        for up in terms.unchecked:
            closings = [
                _closings(reached[pair, start], terms, pair, up).within(cards)
                for start in (ANY, MATCHED)
            ]
            if len(closings[ANY].codes):
                most = most_hands(rules, pair)
                found[:, pair, up] = _chances(cards, closings, pair, most, alike[pair])
    return Closing(*found)
