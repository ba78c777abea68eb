"""One process's look at the deadlines, which also tells whether the whole casino was down.

While any deadline runs, the processes keep one shared row fresh. A process that has just started,
or has been cut off, learns from it whether another went on meanwhile.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import connection
from django.dispatch import Signal
from django.utils import timezone

from tables.lib.storage import writing
from tables.models import Pulse, Table

BEAT = timedelta(seconds=0.9)
# Any shorter gap between two looks is an ordinary delay.
OUTAGE = timedelta(seconds=2.5)
# Most looks find nothing, and the ORM would cost them many times what the query does.
_ANY_DEADLINE = "SELECT 1 FROM tables_table WHERE deadline IS NOT NULL"

# Queries that find a row while a clock that is not a table's needs the pulse. Other apps add them.
other_clocks: set[str] = set()
# With `since`, the last beat, before the pulse goes on after a gap. It may be sent twice for one.
pulse_missed = Signal()


class Findings(NamedTuple):
    at: datetime
    overdue: list[int]
    is_after_outage: bool


def overdue_at(now: datetime) -> list[int]:
    overdue = Table.objects.filter(deadline__lte=now).order_by("deadline")
    return list(overdue.values_list("pk", flat=True))


def begin() -> None:
    """So that even a casino's first outage has a beat before it."""
    if last_beat() is None:
        with writing():
            Pulse.objects.get_or_create(pk=1, defaults={"beat_at": timezone.now()})


def last_beat() -> datetime | None:
    return Pulse.objects.filter(pk=1).values_list("beat_at", flat=True).first()


class Watch:
    """`resumed_at` is when the casino last came back from an outage, as far as is known here."""

    def __init__(self) -> None:
        self.resumed_at: datetime | None = None
        self._looked_at: datetime | None = None

    def look(self) -> Findings:
        with connection.cursor() as cursor:
            asked = (f"EXISTS ({query})" for query in (_ANY_DEADLINE, *other_clocks))
            cursor.execute(f"SELECT {', '.join(asked)}")
            is_any_running, *are_others_running = cursor.fetchone()
        # After the query, which may have waited out an outage.
        now = timezone.now()
        overdue, was_down = [], False
        if is_any_running or any(are_others_running):
            was_down = self._looked_at is None or now - self._looked_at > OUTAGE
            # SQLite has one process, which need ask nobody whether the tables were down.
            if connection.vendor != "sqlite":
                pulse = self._beat(now, was_away=was_down)
                was_down = was_down and _is_missed(pulse, now)
                self.resumed_at = pulse.resumed_at if pulse else None
            elif any(are_others_running):
                self._beat(now, was_away=was_down)
            if was_down:
                self.resumed_at = now
            overdue = overdue_at(now)
        self._looked_at = now
        return Findings(now, overdue, was_down)

    def _beat(self, now: datetime, *, was_away: bool) -> Pulse | None:
        """The pulse as it was found."""
        pulse = Pulse.objects.filter(pk=1).first()
        if pulse is None or abs(now - pulse.beat_at) > BEAT:
            changes = {"beat_at": now}
            if was_away and _is_missed(pulse, now):
                changes["resumed_at"] = now
            with writing():
                if pulse and _is_missed(pulse, now):
                    pulse_missed.send(Pulse, since=pulse.beat_at)
                if not Pulse.objects.filter(pk=1).update(**changes):
                    Pulse.objects.update_or_create(pk=1, defaults=changes)
        return pulse


def _is_missed(pulse: Pulse | None, now: datetime) -> bool:
    return pulse is None or now - pulse.beat_at > OUTAGE
