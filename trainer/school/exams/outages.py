"""Time when the casino was down is given back to a sitting. A gap in the tables' pulse tells it."""

from datetime import datetime
from typing import Any

from django.utils import timezone

from tables.live.clock.pulse import OUTAGE

from ..models import Sitting
from ..models.exams import RECONNECTING

# The pulse beats once past a deadline, which shows that the casino was up when it came.
ANY_RUNNING = """SELECT 1 FROM school_sitting WHERE finished_at IS NULL
    AND deadline > COALESCE((SELECT MAX(beat_at) FROM tables_pulse), started_at)"""


def lost_since(sitting: Sitting, beat_at: datetime | None) -> datetime | None:
    """When an outage began that has not been made up for yet, if one did."""
    if beat_at is None or sitting.finished_at:
        return None
    since = max(beat_at, sitting.started_at, *(until for _since, until in sitting.times_down))
    return since if since < sitting.deadline and timezone.now() - since > OUTAGE else None


def give_time_back(sitting: Sitting, beat_at: datetime | None) -> None:
    """With the sitting locked. The clock or a request does it, whichever is back first."""
    if since := lost_since(sitting, beat_at):
        now = timezone.now()
        sitting.outages.append([since.isoformat(), now.isoformat()])
        sitting.deadline += now - since + RECONNECTING
        sitting.save(update_fields=["outages", "deadline"])


def give_time_back_to_all(since: datetime, **kwargs: Any) -> None:
    running = Sitting.objects.filter(finished_at=None, deadline__gt=since)
    for sitting in running.select_for_update().order_by("pk"):
        give_time_back(sitting, since)
