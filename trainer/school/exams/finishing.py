"""Ending a sitting and writing its result, once."""

from datetime import datetime, timedelta

from django.db import connection
from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils import timezone

from tables.lib.storage import writing
from tables.live.clock.pulse import last_beat
from trainer.course import arrivals
from trainer.shifts import service

from ..models import Sitting
from .corrections import withdrawn_numbers
from .marking import result_of, unmarked
from .outages import give_time_back
from .terms import Terms

# PostgreSQL has other processes, where an answer may wait unseen for up to 10 s for a connection.
WAIT_FOR_OTHER_PROCESSES = timedelta(seconds=15)
_CHANGING = "shift deadline extra_minutes outages sign_outs finished_at percent is_passed result"


def lock(sitting: Sitting) -> None:
    """Inside `writing`. Brings the sitting up to date, and holds off others who would change it."""
    locking = Sitting.objects.select_for_update()
    sitting.refresh_from_db(fields=_CHANGING.split(), from_queryset=locking)
    give_time_back(sitting, last_beat())


def finish(sitting: Sitting, at: datetime | None = None) -> None:
    """Whatever is unanswered or undealt by now counts against the trainee.

    Unless its rules cannot be read, which kept them from going on: then it is not marked.
    """
    with writing():
        lock(sitting)
        if sitting.finished_at:
            return
        shift, at = sitting.shift, min(at or timezone.now(), sitting.deadline)
        is_broken_off = not (sitting.rule_version.is_readable or (shift and shift.summary))
        if shift and is_broken_off:
            service.break_off(shift, at)
        elif shift:
            service.end(shift, at)
        questions = list(sitting.questions.all())
        result = result_of(
            Terms.from_json(sitting.terms),
            questions,
            shift.summary if shift else None,
            withdrawn_numbers(sitting, questions),
        )
        if is_broken_off:
            result = unmarked(result)
        sitting.finished_at = shift.ended_at if shift else at
        sitting.result, sitting.percent = result, result["percent"]
        sitting.is_passed = not result["failures"]
        sitting.save()


def hand_in(sitting: Sitting, arrived_at: datetime) -> None:
    """After any answer or move that came before it."""
    arrivals.wait_for(_paths_of(sitting), before=arrived_at)
    finish(sitting, arrived_at)


def finish_if_over(sitting: Sitting) -> None:
    """Inside `writing`, and locks it. Not while something that came in time may be waiting."""
    lock(sitting)
    wait = timedelta() if connection.vendor == "sqlite" else WAIT_FOR_OTHER_PROCESSES
    is_late = timezone.now() >= sitting.deadline + wait
    is_over = is_late and not arrivals.is_any_in_hand(_paths_of(sitting), sitting.deadline)
    if (
        is_over
        or (sitting.shift and sitting.shift.ended_at)
        or not sitting.rule_version.is_readable
    ):
        finish(sitting)


def _paths_of(sitting: Sitting) -> list[str]:
    """Where its answers, its moves and Hand in are sent."""
    routes = {"school:sitting": sitting.pk, "school:sitting_hand_in": sitting.pk}
    if sitting.shift_id:
        routes |= {"trainer:shift_inputs": sitting.shift_id, "trainer:shift_end": sitting.shift_id}
    return [reverse(name, args=[number]) for name, number in routes.items()]


def finish_overdue(sittings: QuerySet[Sitting]) -> None:
    """Nothing runs at a deadline, so whoever reads results calls this first."""
    unfinished = sittings.filter(finished_at=None).select_related("rule_version")
    for sitting in unfinished.annotate(dealt_at=F("shift__ended_at")).order_by("pk"):
        if sitting.dealt_at or not sitting.can_go_on:
            with writing():
                finish_if_over(sitting)
