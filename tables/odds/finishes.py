"""The hands on which the dealer stands, and in how many orders each can be drawn."""

from functools import cache
from typing import NamedTuple, Self

import numpy as np

from tables.blackjack.rules import Rules

from .multisets import UNITS, Floats, Ints, counts_of, totals_of

LOWEST_STAND = 17
_PUSHING_TOTAL = 22


class DealerRules(NamedTuple):
    hits_soft_17: bool
    pushes_on_22: bool

    @classmethod
    def of(cls, rules: Rules) -> Self:
        return cls(rules.dealer_hits_soft_17, rules.dealer_22 == "push")


class Finishes(NamedTuple):
    """From 21, or a 22 that pushes, down to 17, blackjack aside. `orders` is by up card.

    Other busts are left out: they are whatever chance remains.
    """

    counts: Ints
    total: Ints
    orders: Floats

    def costs(self, total: int) -> Floats:
        """For those that a total does not beat: their orders, doubled if it loses to them."""
        unbeaten = self.total >= total
        loses = (self.total > total) & (self.total != _PUSHING_TOTAL)
        return self.orders[unbeaten] * np.where(loses[unbeaten], 2.0, 1.0)[:, None]


@cache
def all_finishes(dealer_rules: DealerRules) -> Finishes:
    hits_soft_17, pushes_on_22 = dealer_rules
    highest = _PUSHING_TOTAL if pushes_on_22 else 21
    codes, orders, found = UNITS, np.eye(10), []
    while len(codes):
        codes, places = np.unique(codes[:, None] + UNITS, return_inverse=True)
        before, orders = orders, np.zeros((len(codes), 10))
        for drawn in places.reshape(-1, 10).T:
            orders[drawn] += before
        counts = counts_of(codes)
        hard, best = totals_of(counts)
        draws = (best < LOWEST_STAND) | (hits_soft_17 & (best == LOWEST_STAND) & (hard < best))
        ends = ~draws & (best <= highest) & ~((best == 21) & (counts.sum(axis=1) == 2))
        found.append((counts[ends], best[ends], orders[ends]))
        codes, orders = codes[draws], orders[draws]
    counts, total, orders = (np.concatenate(part) for part in zip(*found, strict=True))
    order = np.argsort(-total, kind="stable")
    return Finishes(counts[order], total[order], orders[order])
