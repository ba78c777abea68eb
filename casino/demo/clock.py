"""A clock that the demo sets, so that weeks pass in seconds.

It moves the whole process's time, since the models' own defaults stamp the demo's rows.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

import time_machine
from django.utils import timezone

OPENING_TIME = time(9)


@dataclass
class Clock:
    traveller: time_machine.Traveller
    real_today: date

    def day(self, days_ago: int) -> date:
        return self.real_today - timedelta(days_ago)

    def go_back(self, days_ago: int) -> None:
        """To the start of that day's lessons."""
        moment = timezone.make_aware(datetime.combine(self.day(days_ago), OPENING_TIME))
        self.traveller.move_to(moment.timestamp())

    def wait(self, milliseconds: int) -> None:
        self.traveller.shift(timedelta(milliseconds=milliseconds))


@contextmanager
def controlled_clock() -> Iterator[Clock]:
    """The demo works through the real services, and their models stamp the time themselves."""
    with time_machine.travel(timezone.now().timestamp(), tick=False) as traveller:
        yield Clock(traveller, timezone.localdate())
