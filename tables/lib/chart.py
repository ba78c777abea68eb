"""Figures in a square of 1000 units, which the page stretches to fit."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil
from typing import NamedTuple, Self

from tables.blackjack.money import HUNDREDTHS, Amount

SIDE = 1000
MOST_TICKS = 6


class Tick(NamedTuple):
    value: int
    y: int


class Point(NamedTuple):
    x: int
    y: int
    value: float


@dataclass(frozen=True, slots=True)
class Chart:
    """`ticks` run from the top edge to the bottom edge, evenly spaced."""

    points: list[Point]
    ticks: list[Tick]
    target: float
    target_y: int
    column: int = 0

    @classmethod
    def of_days(cls, values: Sequence[float | None], target: float) -> Self | None:
        """A column for each day, up from zero. A day may have no figure, but not all of them."""
        days = len(values)
        known = [(round((i + 0.5) * SIDE / days), v) for i, v in enumerate(values) if v is not None]
        if not known:
            return None
        highest = max(target, *(value for _, value in known))
        return cls._drawn(known, _scale(0, ceil(highest), 1), target, SIDE // days)

    @classmethod
    def of_balances(cls, balances: Sequence[Amount]) -> Self:
        """Two or more, from edge to edge. The target is the first."""
        lowest, highest = min(balances), max(balances)
        if lowest == highest:
            lowest, highest = max(0, lowest - HUNDREDTHS), highest + HUNDREDTHS
        spread = [(i * SIDE // (len(balances) - 1), each) for i, each in enumerate(balances)]
        return cls._drawn(spread, _scale(lowest, highest, HUNDREDTHS), balances[0])

    @classmethod
    def _drawn(
        cls, values: Sequence[tuple[int, float]], scale: range, target: float, column: int = 0
    ) -> Self:
        def y(value: float) -> int:
            return round((scale[-1] - value) * SIDE / (scale[-1] - scale[0]))

        points = [Point(x, y(value), value) for x, value in values]
        return cls(points, [Tick(v, y(v)) for v in reversed(scale)], target, y(target), column)

    @property
    def first(self) -> float:
        return self.points[0].value

    @property
    def last(self) -> float:
        return self.points[-1].value

    @property
    def rules(self) -> str:
        return "".join(f"M0 {tick.y}H{SIDE}" for tick in self.ticks)

    @property
    def line(self) -> str:
        return " ".join(f"{point.x},{point.y}" for point in self.points)

    @property
    def dots(self) -> str:
        """Strokes of no length, whose round caps stay round when the drawing is stretched."""
        return "".join(f"M{point.x} {point.y}h0" for point in self.points)

    @property
    def bars(self) -> str:
        half = self.column // 3
        return "".join(f"M{p.x - half} {SIDE}V{p.y}h{2 * half}V{SIDE}z" for p in self.points)


def _scale(lowest: int, highest: int, unit: int) -> range:
    """A few round numbers of units that enclose these two."""
    steps = (digit * unit * 10**power for power in count() for digit in (1, 2, 5))
    scales = (range(lowest - lowest % step, highest + step, step) for step in steps)
    return next(scale for scale in scales if len(scale) <= MOST_TICKS)
