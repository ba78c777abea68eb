"""Accuracy, speed and practice time by day, for one skill or for all."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Self

from tables.lib.chart import Chart
from trainer.drills.skill import Skill
from trainer.models import DayTally

from ..trainee import Trainee
from .practice_time import DAILY_MINUTES, MINUTE, WEEK, whole_minutes

MOST_DAYS = 28


@dataclass(slots=True)
class Day:
    """`spent` is the time of the `timed` answers, in the unit of `Trends.speed`."""

    answered: int = 0
    right: int = 0
    milliseconds: int = 0
    timed: int = 0
    spent: float = 0

    @property
    def percent(self) -> int | None:
        return self.right * 100 // self.answered if self.answered else None

    @property
    def speed(self) -> float | None:
        return self.spent / self.timed if self.timed else None

    @property
    def minutes(self) -> float | None:
        return self.milliseconds / MINUTE if self.answered else None


@dataclass(frozen=True, slots=True)
class Trends:
    """`days` holds those with practice, oldest first.

    `speed` is in seconds for one skill. For all, it is a percentage of each skill's own target, or
    a day spent counting trays would look like slowing down.
    """

    days: dict[date, Day]
    first_day: date
    last_day: date
    accuracy: Chart | None
    speed: Chart | None
    minutes: Chart | None

    @classmethod
    def of(cls, trainee: Trainee, skill: Skill | None, today: date) -> Self | None:
        """None if there has been no practice lately."""
        skills = [skill] if skill else trainee.course.skills
        goals = {each.name: trainee.goal(each) for each in skills}
        window = (today - timedelta(MOST_DAYS - 1), today)
        rows = DayTally.objects.filter(
            **trainee.own, day__range=window, skill__in=goals, answered__gt=0
        )
        days: dict[date, Day] = defaultdict(Day)
        wanted = 0
        for row in rows.order_by("day"):
            day, goal = days[row.day], goals[row.skill]
            day.answered += row.answered
            day.right += row.right
            day.milliseconds += row.milliseconds
            day.timed += row.timed
            day.spent += row.timed_milliseconds / (1000 if skill else goal.milliseconds / 100)
            wanted += row.answered * goal.percent
        if not days:
            return None
        # Skills may have unlike targets, so each weighs as much as it was practised.
        percent_wanted = round(wanted / sum(day.answered for day in days.values()))
        speed_wanted = goals[skill.name].milliseconds / 1000 if skill else 100
        first = min(*days, today - timedelta(WEEK - 1))
        span = [days.get(first + timedelta(n), Day()) for n in range((today - first).days + 1)]
        return cls(
            days=dict(days),
            first_day=first,
            last_day=today,
            accuracy=Chart.of_days([day.percent for day in span], percent_wanted),
            speed=Chart.of_days([day.speed for day in span], speed_wanted),
            minutes=Chart.of_days([day.minutes for day in span], DAILY_MINUTES),
        )

    @property
    def total_minutes(self) -> int:
        return whole_minutes(sum(day.milliseconds for day in self.days.values()))
