"""When each thing on the felt appears and goes, as places in the round's log.

The markup carries these as `data-at` and `data-until`, and static/felt/timeline.js plays them.
So a screen animates a round without knowing any of its rules.
"""

from collections.abc import Iterable
from itertools import groupby
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Timed(NamedTuple, Generic[T]):
    item: T
    at: int | None = None
    until: int | None = None

    @property
    def when(self) -> str:
        at = "" if self.at is None else f" data-at={self.at:d}"
        until = "" if self.until is None else f" data-until={self.until:d}"
        return at + until


def from_step(since: int, things: Iterable[Timed[T]]) -> tuple[Timed[T], ...]:
    """Drop what was gone before that step, and the times of what was there already."""
    return tuple(
        thing
        if thing.at is not None and thing.at >= since
        else Timed(thing.item, None, thing.until)
        for thing in things
        if thing.until is None or thing.until >= since
    )


def in_succession(things: Iterable[tuple[T, int]]) -> list[Timed[T]]:
    """Each thing lasts until the next one appears."""
    listed = list(things)
    ends = [at for _, at in listed[1:]]
    return [
        Timed(item, at, until) for (item, at), until in zip(listed, [*ends, None], strict=False)
    ]


def in_runs(things: Iterable[T]) -> list[Timed[T]]:
    """From what is there at each step, to each thing once, for as long as it stays."""
    runs = groupby(enumerate(things), lambda numbered: numbered[1])
    return in_succession((thing, next(run)[0]) for thing, run in runs)
