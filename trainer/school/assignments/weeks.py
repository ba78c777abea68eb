"""Days counted from a class's start, and the weeks that they fall in."""

from datetime import date
from typing import NamedTuple, Self

DAYS = 7


def day_after(start: date, days: int) -> date:
    """A date at the end of the calendar, as is typed for "never", stays there."""
    return date.fromordinal(min(max(start.toordinal() + days, 1), date.max.toordinal()))


class Week(NamedTuple):
    """Week 0 is all the time before the start."""

    number: int

    @classmethod
    def of(cls, days: int) -> Self:
        return cls(max(days // DAYS + 1, 0))

    def dates(self, start: date) -> tuple[date, date]:
        first = DAYS * (self.number - 1)
        return day_after(start, first), day_after(start, first + DAYS - 1)
