"""Sets of cards by value, packed into integers. Index 0 is the ace and 9 is any ten."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

ACE, TEN = 0, 9
VALUES = range(10)
POINTS = np.arange(1, 11)
# More than the longest hands of a player and the dealer together.
MOST_DRAWN = 40
BITS = 5
# A code is the sum of its cards' units: five bits count each value.
UNITS = 1 << (BITS * np.arange(10, dtype=np.int64))


def code_of(points: Iterable[int]) -> int:
    return sum(1 << BITS * (point - 1) for point in points)


def counts_of(codes: Ints) -> Ints:
    counts: Ints = (codes[..., None] >> (BITS * np.arange(10))) & (2**BITS - 1)
    return counts


def totals_of(counts: Ints) -> tuple[Ints, Ints]:
    """The hard total, and the best."""
    hard = counts @ POINTS
    return hard, np.where((counts[..., ACE] > 0) & (hard <= 11), hard + 10, hard)


def falling(tops: Ints | Floats, longest: int) -> Floats:
    """`[..., k]` is top × (top − 1) × … with k factors: the ordered ways to draw k of them."""
    factors = np.maximum(tops[..., None] - np.arange(longest), 0).astype(np.float64)
    return np.concatenate([np.ones((*tops.shape, 1)), np.cumprod(factors, axis=-1)], axis=-1)


def ratio(above: Floats, below: Floats) -> Floats:
    """Zero where the divisor is: such cards cannot be dealt."""
    return above / np.where(below > 0, below, np.inf)
