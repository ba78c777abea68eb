"""Accuracy, method and speed over the latest answers, scored apart."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

SCORED_ANSWERS = 30
USUAL_PERCENT = 90
FEWEST_TIMED = 5


class Mark(NamedTuple):
    """One answer. It has no time if it was not timed. `version` is the id of its rule version."""

    is_right: bool
    milliseconds: int | None
    level: int
    was_interrupted: bool = False
    version: int | None = None
    # The id of the class whose own question it answered.
    of_class: int | None = None
    # Whether a right amount was in chips that a dealer would use, if that was judged.
    is_proper: bool | None = None

    @property
    def is_faultless(self) -> bool:
        return self.is_right and self.is_proper is not False

    def write(self) -> list[Any]:
        if self.is_proper is not None:
            return list(self)
        return list(self[:-1] if self.of_class else self[:-2])


def read_marks(stored: Iterable[Sequence[Any]]) -> list[Mark]:
    return [Mark(*mark) for mark in stored]


def for_classes(marks: Iterable[Mark], class_ids: Collection[int]) -> list[Mark]:
    """Answers to one class's own questions show nothing of another's."""
    return [mark for mark in marks if mark.of_class is None or mark.of_class in class_ids]


def with_mark(marks: Sequence[Mark], new: Mark) -> list[Mark]:
    """Each level and class keeps its own latest answers, so work on another undoes no mastery."""
    run = (new.level, new.of_class)
    alike = [place for place, mark in enumerate(marks) if (mark.level, mark.of_class) == run]
    oldest = alike[0] if len(alike) >= SCORED_ANSWERS else None
    return [*(mark for place, mark in enumerate(marks) if place != oldest), new]


class Goal(NamedTuple):
    percent: int
    milliseconds: int
    # How many of the latest it is judged by.
    answers: int = SCORED_ANSWERS

    @property
    def most_improper(self) -> int:
        """As many mistakes of method as misses are allowed among the scored answers."""
        return self.answers * (100 - self.percent) // 100


@dataclass(frozen=True, slots=True)
class Score:
    """`milliseconds` is the median over the right answers, since a quick miss is worth nothing.

    An interrupted answer ranks as the slowest, or a reload would be a way to drop a slow one.
    `judged` counts the right answers whose method was judged, and `proper` those that passed.
    """

    right: int
    answered: int
    milliseconds: int | None
    proper: int = 0
    judged: int = 0

    @classmethod
    def of(cls, marks: Sequence[Mark]) -> Self:
        right = [mark for mark in marks if mark.is_right]
        times = sorted(mark.milliseconds for mark in right if mark.milliseconds is not None)
        middle = (len(times) + sum(mark.was_interrupted for mark in right) - 1) // 2
        median = times[middle] if len(times) >= FEWEST_TIMED and middle < len(times) else None
        judged = [mark.is_proper for mark in right if mark.is_proper is not None]
        return cls(len(right), len(marks), median, sum(judged), len(judged))

    @classmethod
    def at_level(cls, level: int, marks: Sequence[Mark], latest: int = SCORED_ANSWERS) -> Self:
        return cls.of([mark for mark in marks if mark.level == level][-latest:])

    def write(self) -> list[int | None]:
        method = [self.proper, self.judged] if self.judged else []
        return [self.right, self.answered, self.milliseconds, *method]

    @property
    def improper(self) -> int:
        return self.judged - self.proper

    @property
    def percent(self) -> int:
        """Rounded down, so that it never shows a target as met that is not."""
        return self.right * 100 // self.answered if self.answered else 0

    def is_accurate(self, goal: Goal) -> bool:
        return self.answered >= goal.answers and self.percent >= goal.percent

    def is_proper(self, goal: Goal) -> bool:
        return self.improper <= goal.most_improper

    def is_quick(self, goal: Goal) -> bool:
        return self.milliseconds is not None and self.milliseconds <= goal.milliseconds
