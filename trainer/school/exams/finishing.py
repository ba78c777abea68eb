"""Ending a sitting and writing its result, once."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from tables.storage import writing
from trainer.shifts import service

from ..models import Sitting
from .corrections import withdrawn_numbers
from .marking import result_of
from .terms import Terms


def lock(sitting: Sitting) -> None:
    """Inside `writing`. Brings the sitting up to date, and holds off others who would change it."""
    sitting.refresh_from_db(
        fields=["shift", "finished_at", "percent", "is_passed", "result"],
        from_queryset=Sitting.objects.select_for_update(),
    )


def finish(sitting: Sitting) -> None:
    """Whatever is unanswered or undealt by now counts against the trainee."""
    with writing():
        lock(sitting)
        if sitting.finished_at:
            return
        shift = sitting.shift
        if shift:
            service.end(shift)
        questions = list(sitting.questions.all())
        result = result_of(
            Terms.from_json(sitting.terms),
            questions,
            shift.summary if shift else None,
            withdrawn_numbers(sitting, questions),
        )
        sitting.finished_at = shift.ended_at if shift else min(timezone.now(), sitting.deadline)
        sitting.result, sitting.percent = result, result["percent"]
        sitting.is_passed = not result["failures"]
        sitting.save()


def finish_overdue(sittings: QuerySet[Sitting]) -> None:
    """Nothing runs at a deadline, so whoever reads results calls this first."""
    is_over = Q(deadline__lte=timezone.now()) | Q(shift__ended_at__isnull=False)
    for sitting in sittings.filter(is_over, finished_at=None):
        finish(sitting)
