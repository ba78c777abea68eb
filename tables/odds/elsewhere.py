"""The pair cards that a spot's other hands hold, which a split hand and the dealer cannot draw."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from .multisets import ACE, MOST_DRAWN, Floats, falling, ratio
from .stock import Stock


class Elsewhere(NamedTuple):
    """Several cases in one: that in which m cards of the value lie elsewhere counts `weights[m]`.

    The chance of some cards and m more is the ways to draw the former, times a factor that depends
    only on how many they are and how many have this value. So the cases can be summed beforehand.
    """

    value: int
    weights: tuple[float, ...]


NOTHING_ELSEWHERE = Elsewhere(ACE, (1.0,))


@lru_cache(maxsize=128)
def chance_per_way(stock: Stock, elsewhere: Elsewhere) -> Floats:
    """That factor, by `[cards of the value, cards in all]`."""
    drawn, cases = np.arange(MOST_DRAWN + 1), len(elsewhere.weights)
    ways = falling(stock.counts[elsewhere.value] - drawn, cases - 1)
    all_ways = falling(np.array(sum(stock.counts)), MOST_DRAWN + cases)
    return ways @ ratio(np.array(elsewhere.weights), all_ways[drawn[:, None] + np.arange(cases)]).T
