"""Balances as a line in a square of 1000 units, which the page stretches to fit."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple, Self

from tables.blackjack.money import HUNDREDTHS, Amount

SIDE = 1000
MOST_TICKS = 6


class Tick(NamedTuple):
    amount: Amount
    y: int


@dataclass(frozen=True, slots=True)
class Chart:
    """`ticks` run from the top edge to the bottom edge, evenly spaced."""

    points: str
    ticks: list[Tick]
    first: Amount
    last: Amount
    lowest: Amount
    highest: Amount
    first_y: int

    @classmethod
    def of(cls, balances: Sequence[Amount]) -> Self:
        """Of two balances or more, oldest first."""
        lowest, highest = min(balances), max(balances)
        scale = _scale(lowest, highest)

        def y(amount: Amount) -> int:
            return (scale[-1] - amount) * SIDE // (scale[-1] - scale[0])

        gaps = len(balances) - 1
        return cls(
            points=" ".join(f"{i * SIDE // gaps},{y(amount)}" for i, amount in enumerate(balances)),
            ticks=[Tick(amount, y(amount)) for amount in reversed(scale)],
            first=balances[0],
            last=balances[-1],
            lowest=lowest,
            highest=highest,
            first_y=y(balances[0]),
        )


def _scale(lowest: Amount, highest: Amount) -> range:
    """A few round amounts that enclose these two."""
    if lowest == highest:
        lowest, highest = max(0, lowest - HUNDREDTHS), highest + HUNDREDTHS
    steps = (digit * HUNDREDTHS * 10**power for power in count() for digit in (1, 2, 5))
    scales = (range(lowest - lowest % step, highest + step, step) for step in steps)
    return next(scale for scale in scales if len(scale) <= MOST_TICKS)
