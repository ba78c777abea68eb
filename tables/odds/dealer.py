"""How a standing hand fares against the dealer.

The chance of a dealer's hand is the number of orders in which they can draw it, times the chance of
one order. So the dealer is a fixed list of hands, and each shoe only changes their weights.
"""

from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from .elsewhere import Elsewhere, chance_per_way
from .finishes import LOWEST_STAND, DealerRules, Finishes, all_finishes
from .hands import all_hands
from .multisets import BITS, MOST_DRAWN, UNITS, Flags, Floats, Ints, counts_of, falling
from .stock import Stock

# Aces and twos: few enough sets of these, and of the rest, to tabulate each part by itself.
_LOW_VALUES = 2
# Worked on at a time, so that they stay in the processor's cache.
_BLOCK_CELLS = 48_000
# A game has up to 41 kinds of `Elsewhere`, and the answers for each take 250 KB.
_MOST_REMEMBERED = 48


class _Factor(NamedTuple):
    """A factor of the chance of a hand with a finish, as `table[rows[hand], finish]`."""

    table: Floats
    rows: Ints

    @classmethod
    def of_ways(cls, stock: Stock, finishes: Finishes, values: range) -> Self:
        """The ways to draw the cards of these values."""
        mask = sum((2**BITS - 1) << BITS * value for value in values)
        held, rows = np.unique(all_hands().codes & mask, return_inverse=True)
        drawn, columns = np.unique(finishes.counts @ UNITS & mask, return_inverse=True)
        held, drawn = counts_of(held), counts_of(drawn)
        ways = np.ones((len(held), len(drawn)))
        for value in values:
            by_count = falling(np.array(stock.counts[value]), MOST_DRAWN)
            copies = np.arange(held[:, value].max() + 1)
            ways *= by_count[copies[:, None] + drawn[:, value]][held[:, value]]
        return cls(ways.take(columns, axis=1), rows)


class Dealer:
    """Remembers its answers, which depend on no rule but the shoe and the dealer's own."""

    def __init__(self, stock: Stock, dealer_rules: DealerRules) -> None:
        self.stock = stock
        self._finishes = finishes = all_finishes(dealer_rules)
        self._sizes = finishes.counts.sum(axis=1)
        self._costs = {total: finishes.costs(total) for total in range(LOWEST_STAND - 1, 22)}
        self._low = _Factor.of_ways(stock, finishes, range(_LOW_VALUES))
        self._high = _Factor.of_ways(stock, finishes, range(_LOW_VALUES, 10))
        self._memory = lru_cache(_MOST_REMEMBERED)(_blank_memory)

    def shortfall(self, held: Ints, elsewhere: Elsewhere) -> Floats:
        """By hand and up card, and times their chance: how much less than a win it gets back.

        That is 2 for a loss and 1 for a push. A dealer blackjack is not counted.
        """
        answers, is_known = self._memory(elsewhere)
        if len(new := held[~is_known[held]]):
            answers[new] = self._work_out(new, elsewhere)
            is_known[new] = True
        return answers[held]

    def _work_out(self, held: Ints, elsewhere: Elsewhere) -> Floats:
        low, high, per_way = self._low, self._high, self._per_way(held, elsewhere)
        totals = np.maximum(all_hands().best[held], LOWEST_STAND - 1)
        low_rows, high_rows = low.rows[held], high.rows[held]
        answers = np.empty((len(held), 10))
        for total, costs in self._costs.items():
            of_total, used = np.flatnonzero(totals == total), len(costs)
            step = _BLOCK_CELLS // used
            for first in range(0, len(of_total), step):
                block = of_total[first : first + step]
                chances = low.table[low_rows[block], :used]
                chances *= high.table[high_rows[block], :used]
                chances *= per_way.table[per_way.rows[block], :used]
                answers[block] = chances @ costs
        return answers

    def _per_way(self, held: Ints, elsewhere: Elsewhere) -> _Factor:
        """Its `rows` are by place in `held`."""
        hands, chances = all_hands(), chance_per_way(self.stock, elsewhere)
        # Places in the flattened table, so that a hand's and a finish's add up.
        width = chances.shape[1]
        of_hands = hands.counts[held, elsewhere.value] * width + hands.size[held]
        of_finishes = self._finishes.counts[:, elsewhere.value] * width + self._sizes
        kinds, rows = np.unique(of_hands, return_inverse=True)
        return _Factor(chances.take(kinds[:, None] + of_finishes), rows)


def _blank_memory(_elsewhere: Elsewhere) -> tuple[Floats, Flags]:
    hands = all_hands().bust
    return np.empty((hands, 10)), np.zeros(hands, dtype=bool)


@lru_cache(maxsize=4)
def dealer_for(stock: Stock, dealer_rules: DealerRules) -> Dealer:
    return Dealer(stock, dealer_rules)
