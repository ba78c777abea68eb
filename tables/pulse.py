"""One process's look at the deadlines, which also tells whether the whole casino was down.

While any deadline runs, the processes keep one shared row fresh. A process that has just started,
or has been cut off, learns from it whether another went on meanwhile.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import connection
from django.utils import timezone

from tables.models import Pulse, Table
from tables.storage import writing

BEAT = timedelta(seconds=0.9)
# Any shorter gap between two looks is an ordinary delay.
OUTAGE = timedelta(seconds=2.5)
# Most looks find nothing, and the ORM would cost them many times what the query does.
_ANY_DEADLINE = "SELECT 1 FROM tables_table WHERE deadline IS NOT NULL LIMIT 1"


class Findings(NamedTuple):
    at: datetime
    overdue: list[int]
    is_after_outage: bool


def overdue_at(now: datetime) -> list[int]:
    overdue = Table.objects.filter(deadline__lte=now).order_by("deadline")
    return list(overdue.values_list("pk", flat=True))


class Watch:
    """`resumed_at` is when the casino last came back from an outage, as far as is known here."""

    def __init__(self) -> None:
        self.resumed_at: datetime | None = None
        self._looked_at: datetime | None = None

    def look(self) -> Findings:
        with connection.cursor() as cursor:
            cursor.execute(_ANY_DEADLINE)
            is_any_running = cursor.fetchone() is not None
        # After the query, which may have waited out an outage.
        now = timezone.now()
        overdue, was_down = [], False
        if is_any_running:
            was_down = self._looked_at is None or now - self._looked_at > OUTAGE
            # SQLite has one process, which need ask nobody.
            if connection.vendor != "sqlite":
                was_down = self._beat(now, was_away=was_down)
            if was_down:
                self.resumed_at = now
            overdue = overdue_at(now)
        self._looked_at = now
        return Findings(now, overdue, was_down)

    def _beat(self, now: datetime, *, was_away: bool) -> bool:
        """Whether this process is the first back from an outage of them all."""
        pulse = Pulse.objects.filter(pk=1).first()
        was_down = was_away and (pulse is None or now - pulse.beat_at > OUTAGE)
        if pulse is None or was_down or abs(now - pulse.beat_at) > BEAT:
            changes = {"beat_at": now, "resumed_at": now} if was_down else {"beat_at": now}
            if not Pulse.objects.filter(pk=1).update(**changes):
                with writing():
                    Pulse.objects.update_or_create(pk=1, defaults=changes)
        self.resumed_at = pulse.resumed_at if pulse else None
        return was_down
