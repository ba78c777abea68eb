"""Every hand of 21 or less, by the values of its cards. No rule or shoe changes these."""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise

import numpy as np

from .multisets import POINTS, UNITS, VALUES, Flags, Ints, code_of, counts_of, totals_of


class Hands:
    """Ordered by number of cards. `after[hand, value]` is the hand with one more, or `bust`."""

    def __init__(self) -> None:
        codes, hard = np.zeros(1, np.int64), np.zeros(1, np.int64)
        for value in VALUES:
            copies = np.arange(21 // POINTS[value] + 1)
            totals = hard[:, None] + copies * POINTS[value]
            codes, hard = (
                (codes[:, None] + copies * UNITS[value])[totals <= 21],
                totals[totals <= 21],
            )
        self.codes: Ints = codes[np.argsort(counts_of(codes).sum(axis=1), kind="stable")]
        self.counts = counts_of(self.codes)
        self.size: Ints = self.counts.sum(axis=1)
        self.hard, self.best = totals_of(self.counts)
        self.is_soft: Flags = self.hard != self.best
        self.bust = len(self.codes)

        order = np.argsort(self.codes)
        places = np.searchsorted(self.codes[order], self.codes[:, None] + UNITS)
        fits = self.hard[:, None] + POINTS <= 21
        self.after: Ints = np.where(fits, order[np.where(fits, places, 0)], self.bust)
        starts = np.searchsorted(self.size, np.arange(self.size[-1] + 2)).tolist()
        self.of_size = [slice(start, end) for start, end in pairwise(starts)]
        # `dealt[first, second]` is the hand of two cards.
        self.dealt: Ints = self.after[self.after[0]]
        self._places = {code: place for place, code in enumerate(self.codes.tolist())}

    def find(self, points: Iterable[int]) -> int:
        return self._places[code_of(points)]


@cache
def all_hands() -> Hands:
    return Hands()
