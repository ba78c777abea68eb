"""How a standing hand fares against the dealer, given the cards that are gone.

The chance of a dealer's hand is the number of orders in which they can draw it, times the chance of
one order. So the dealer is a fixed list of hands, and each shoe only changes their weights.
"""

from functools import cache, lru_cache, reduce
from typing import NamedTuple

import numpy as np

from .multisets import BITS, UNITS, Floats, Ints, counts_of, falling, ratio, totals_of
from .stock import Stock

_LOWEST_STAND = 17
_CODE_BITS = 10 * BITS
# Aces to threes: few enough sets of these, and of the rest, to tabulate each part by itself.
_LOW_VALUES = 3
# Worked on at a time, so that they stay in the processor's cache.
_BLOCK_CELLS = 64_000


class _Finishes(NamedTuple):
    """The dealer's final hands of 21 down to 17, blackjack aside. `orders` is by up card.

    Busts are as many again, and are left out: they are whatever chance remains.
    """

    counts: Ints
    total: Ints
    orders: Floats


@cache
def _finishes(hits_soft_17: bool) -> _Finishes:
    codes, orders, found = UNITS, np.eye(10), []
    while len(codes):
        codes, places = np.unique(codes[:, None] + UNITS, return_inverse=True)
        before, orders = orders, np.zeros((len(codes), 10))
        for drawn in places.reshape(-1, 10).T:
            orders[drawn] += before
        counts = counts_of(codes)
        hard, best = totals_of(counts)
        draws = (best < _LOWEST_STAND) | (hits_soft_17 & (best == _LOWEST_STAND) & (hard < best))
        ends = ~draws & (best <= 21) & ~((best == 21) & (counts.sum(axis=1) == 2))
        found.append((counts[ends], best[ends], orders[ends]))
        codes, orders = codes[draws], orders[draws]
    counts, total, orders = (np.concatenate(part) for part in zip(*found, strict=True))
    order = np.argsort(-total, kind="stable")
    return _Finishes(counts[order], total[order], orders[order])


class _Part:
    """The ways to draw the finishes' cards of some values, tabulated by the cards that are gone."""

    def __init__(self, stock: Stock, finishes: _Finishes, values: range) -> None:
        self._mask = sum((2**BITS - 1) << BITS * value for value in values)
        drawn, self._columns = np.unique(finishes.counts @ UNITS & self._mask, return_inverse=True)
        gone, counts = np.arange(2**BITS), counts_of(drawn)
        self._ways = {
            value: falling(stock.counts[value] - gone, int(counts.max()))[:, counts[:, value]]
            for value in values
        }

    def table(self, gone: Ints, columns: int) -> tuple[Floats, Ints]:
        """A row for each different set among these, and which row each has."""
        sets, rows = np.unique(gone & self._mask, return_inverse=True)
        counts = counts_of(sets)
        ways = reduce(np.multiply, (by[counts[:, value]] for value, by in self._ways.items()))
        return ways.take(self._columns[:columns], axis=1), rows


class Dealer:
    """Remembers its answers, which depend on no rule but the shoe and the soft 17."""

    def __init__(self, stock: Stock, hits_soft_17: bool) -> None:
        self._finishes = finishes = _finishes(hits_soft_17)
        self._low = _Part(stock, finishes, range(_LOW_VALUES))
        self._high = _Part(stock, finishes, range(_LOW_VALUES, 10))
        sizes = finishes.counts.sum(axis=1)
        all_ways = falling(sum(stock.counts) - np.arange(2**BITS), int(sizes.max()))
        self._per_way = ratio(np.ones(1), all_ways)[:, sizes]
        # Sorted keys and their answers, replaced together so that threads can share them.
        self._known: tuple[Ints, Floats] = np.array([np.iinfo(np.int64).max]), np.zeros((1, 10))

    def shortfall(self, gone: Ints, totals: Ints) -> Floats:
        """By up card, and times its chance: how much less than a win that total gets back.

        That is 2 for a loss and 1 for a push. A dealer blackjack is not counted.
        """
        keys = np.maximum(totals - (_LOWEST_STAND - 1), 0) << _CODE_BITS | gone
        known, answers = self._known
        new = np.sort(keys[known[np.searchsorted(known, keys)] != keys])
        if len(new):
            new = new[np.diff(new, prepend=-1) != 0]
            places = np.searchsorted(known, new)
            by_total = np.split(new, np.flatnonzero(np.diff(new >> _CODE_BITS)) + 1)
            worked_out = np.concatenate([self._work_out(part) for part in by_total])
            known, answers = (
                np.insert(known, places, new),
                np.insert(answers, places, worked_out, 0),
            )
            self._known = known, answers
        return answers[np.searchsorted(known, keys)]

    def _work_out(self, keys: Ints) -> Floats:
        """For keys that share one total."""
        finishes, total = self._finishes, int(keys[0] >> _CODE_BITS) + _LOWEST_STAND - 1
        used = int((finishes.total >= total).sum())
        costs = finishes.orders[:used] * np.where(finishes.total[:used] > total, 2.0, 1.0)[:, None]
        (low, low_rows), (high, high_rows) = (
            self._low.table(keys, used),
            self._high.table(keys, used),
        )
        sizes = counts_of(keys).sum(axis=1)
        answers = np.empty((len(keys), 10))
        buffers = np.empty((2, _BLOCK_CELLS // used, used))
        for size in np.flatnonzero(np.bincount(sizes)):
            weights = costs * self._per_way[size, :used, None]
            of_size = np.flatnonzero(sizes == size)
            for first in range(0, len(of_size), buffers.shape[1]):
                rows = of_size[first : first + buffers.shape[1]]
                ways, others = buffers[:, : len(rows)]
                # With any mode but "raise", take() writes straight into the buffer.
                low.take(low_rows[rows], axis=0, out=ways, mode="clip")
                ways *= high.take(high_rows[rows], axis=0, out=others, mode="clip")
                answers[rows] = ways @ weights
        return answers


@lru_cache(maxsize=4)
def dealer_for(stock: Stock, hits_soft_17: bool) -> Dealer:
    return Dealer(stock, hits_soft_17)
