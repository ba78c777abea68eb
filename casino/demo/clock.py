"""A clock that the demo sets, so that weeks pass in seconds."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta, tzinfo
from unittest.mock import patch

from django.utils import timezone

OPENING_TIME = time(9)


class Clock:
    def __init__(self) -> None:
        self.moment, self.real_today = timezone.now(), timezone.localdate()

    def now(self, tz: tzinfo | None = None) -> datetime:
        return self.moment.astimezone(tz)

    def day(self, days_ago: int) -> date:
        return self.real_today - timedelta(days_ago)

    def go_back(self, days_ago: int) -> None:
        """To the start of that day's lessons."""
        self.moment = timezone.make_aware(datetime.combine(self.day(days_ago), OPENING_TIME))

    def wait(self, milliseconds: int) -> None:
        self.moment += timedelta(milliseconds=milliseconds)


@contextmanager
def controlled_clock() -> Iterator[Clock]:
    clock = Clock()
    # Fields hold `timezone.now` itself as their default, so it is what that reads that is replaced.
    with patch.object(timezone, "datetime", clock):
        yield clock
