"""Time spent on questions."""

from datetime import date, timedelta
from typing import NamedTuple, Self

from django.db.models import Q, Sum

from ..models import DayTally
from ..trainee import Trainee

MINUTE = 60_000
DAILY_MINUTES = 15
WEEK = 7


class PracticeTime(NamedTuple):
    """In whole minutes. `week` is the last seven days, and `answered` counts every answer."""

    today: int
    week: int
    ever: int
    answered: int

    @classmethod
    def of(cls, trainee: Trainee, today: date) -> Self:
        days = DayTally.objects.filter(**trainee.own, day__gt=today - timedelta(WEEK))
        lately = days.aggregate(
            today=Sum("milliseconds", filter=Q(day=today), default=0),
            week=Sum("milliseconds", default=0),
        )
        standings = trainee.standings.values()
        return cls(
            today=lately["today"] // MINUTE,
            week=lately["week"] // MINUTE,
            ever=sum(standing.milliseconds for standing in standings) // MINUTE,
            answered=sum(standing.answered for standing in standings),
        )

    @property
    def daily_goal(self) -> int:
        return DAILY_MINUTES
