"""The cards of a fresh shoe, and the chances of what comes from it."""

from typing import NamedTuple, Self

import numpy as np

from .multisets import ACE, TEN, VALUES, Floats, Ints, falling, ratio

_MOST_DRAWN = 32


class Stock(NamedTuple):
    """How many cards there are of each value. The tens are shared evenly among `ten_ranks`."""

    counts: tuple[int, ...]
    ten_ranks: int = 4

    @classmethod
    def of_decks(cls, decks: int) -> Self:
        return cls((4 * decks,) * 9 + (16 * decks,))

    def chance_in_order(self, drawn: Ints) -> Floats:
        """That the shoe starts with these cards, in one given order."""
        ways = falling(np.array(self.counts), _MOST_DRAWN)[np.array(VALUES), drawn].prod(axis=-1)
        return ratio(ways, falling(np.array(sum(self.counts)), _MOST_DRAWN)[drawn.sum(axis=-1)])

    def next_card(self, gone: Ints) -> tuple[Floats, Floats]:
        """By value: the chance of the next card, and of it being the first of a blackjack."""
        left = np.maximum(np.array(self.counts, dtype=np.float64) - gone, 0)
        cards = left.sum(axis=-1, keepdims=True)
        blackjack = np.zeros_like(left)
        blackjack[..., [ACE, TEN]] = ratio(left[..., [ACE]] * left[..., [TEN]], cards * (cards - 1))
        return ratio(left, cards), blackjack
