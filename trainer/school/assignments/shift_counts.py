"""What decides whether a shift counts, in a form that is quick to compare for a large class."""

from datetime import datetime
from operator import ge
from typing import NamedTuple, Self

from trainer.dealing.notation import Json
from trainer.seat.dealing import Mode

EASIEST_FIRST = (Mode.GUIDED, Mode.PRACTICE, Mode.AUDITION)
HARDER_WHEN_MORE = ("players", "rounds", "incident_percent")


class Hardness(NamedTuple):
    """Of a shift, or the least that an assignment asks for."""

    figures: tuple[int, ...]
    automatic: frozenset[str]

    @classmethod
    def of(cls, mode: str, options: Json) -> Self:
        counts = (options.get(name, 0) for name in (*HARDER_WHEN_MORE, "routines"))
        return cls((EASIEST_FIRST.index(mode), *counts), frozenset(options.get("automatic", ())))

    def reaches(self, asked: "Hardness") -> bool:
        return all(map(ge, self.figures, asked.figures)) and self.automatic <= asked.automatic


class Marks(NamedTuple):
    percent: int
    money_percent: int

    @classmethod
    def of(cls, percent: int | None, money_percent: int | None) -> Self:
        return cls(percent or 0, money_percent or 0)

    def reach(self, asked: "Marks") -> bool:
        return self.percent >= asked.percent and self.money_percent >= asked.money_percent


class Dealt(NamedTuple):
    """A trainee's own word that they were misheard meets no pass mark, so `strictly` decides."""

    hardness: Hardness
    as_marked: Marks
    strictly: Marks
    ended_at: datetime
    version_id: int
    is_current: bool
