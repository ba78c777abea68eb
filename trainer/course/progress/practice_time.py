"""Time spent on questions."""

from datetime import date, timedelta
from typing import NamedTuple, Self

from django.db.models import Q, Sum

from trainer.models import DayTally

from ..trainee import Trainee

MINUTE = 60_000
DAILY_MINUTES = 15
WEEK = 7


def whole_minutes(milliseconds: int) -> int:
    """Rounded down, but any practice at all counts as a minute."""
    return milliseconds // MINUTE or min(milliseconds, 1)


class PracticeTime(NamedTuple):
    """In whole minutes. `week` is the last seven days, and `answered` counts every answer."""

    today: int
    week: int
    ever: int
    answered: int
    daily_goal: int = DAILY_MINUTES

    @classmethod
    def of(cls, trainee: Trainee, today: date) -> Self:
        days = DayTally.objects.filter(**trainee.own, day__gt=today - timedelta(WEEK))
        lately = days.aggregate(
            today=Sum("milliseconds", filter=Q(day=today), default=0),
            week=Sum("milliseconds", default=0),
        )
        standings = trainee.standings.values()
        return cls(
            today=whole_minutes(lately["today"]),
            week=whole_minutes(lately["week"]),
            ever=whole_minutes(sum(standing.milliseconds for standing in standings)),
            answered=sum(standing.answered for standing in standings),
        )
