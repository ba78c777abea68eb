"""The cards of a fresh shoe, and the chances of what comes from it."""

from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from .multisets import MOST_DRAWN, VALUES, Floats, Ints, falling, ratio

_ROW_STARTS = np.array(VALUES) * (MOST_DRAWN + 1)


class Stock(NamedTuple):
    """How many cards there are of each value. The tens are shared evenly among `ten_ranks`."""

    counts: tuple[int, ...]
    ten_ranks: int = 4

    @classmethod
    def of_decks(cls, decks: int) -> Self:
        return cls((4 * decks,) * 9 + (16 * decks,))

    def ways_to_draw(self, drawn: Ints) -> Floats:
        """These cards, in one given order."""
        ways: Floats = _ways(self.counts).take(drawn + _ROW_STARTS).prod(axis=-1)
        return ways

    def chance_in_order(self, drawn: Ints) -> Floats:
        """That the shoe starts with these cards, in one given order."""
        return ratio(self.ways_to_draw(drawn), _ways((sum(self.counts),))[0, drawn.sum(axis=-1)])


@lru_cache(maxsize=32)
def _ways(counts: tuple[int, ...]) -> Floats:
    return falling(np.array(counts), MOST_DRAWN)
