"""A figure for each day, in a square of 1000 units, which the page stretches to fit."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil
from typing import NamedTuple, Self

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
    """Each day has a column of its own. `ticks` run from the top edge to zero, evenly spaced."""

    points: list[Point]
    ticks: list[Tick]
    target: float
    target_y: int
    column: int

    @classmethod
    def of(cls, values: Sequence[float | None], target: float) -> Self | None:
        """Of consecutive days, with None for one that has no figure. None if none has."""
        known = [(day, value) for day, value in enumerate(values) if value is not None]
        if not known:
            return None
        scale = _scale(max(target, *(value for _, value in known)))

        def y(value: float) -> int:
            return round(SIDE - value * SIDE / scale[-1])

        def x(day: int) -> int:
            return round((day + 0.5) * SIDE / len(values))

        return cls(
            points=[Point(x(day), y(value), value) for day, value in known],
            ticks=[Tick(value, y(value)) for value in reversed(scale)],
            target=target,
            target_y=y(target),
            column=SIDE // len(values),
        )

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


def _scale(highest: float) -> range:
    """A few round numbers, from zero to this one or beyond."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    scales = (range(0, ceil(highest) + step, step) for step in steps)
    return next(scale for scale in scales if len(scale) <= MOST_TICKS)
