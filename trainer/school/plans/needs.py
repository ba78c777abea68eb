"""The days of exams: telling a team that one has come, and a trainee that one is coming."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from ..models import Exam, SchoolClass, Sitting, in_the_team
from ..need import Need


def _not_yet_held(classes: Iterable[SchoolClass]) -> QuerySet[Exam]:
    sat = Sitting.objects.filter(exam=OuterRef("pk"), recertification=None)
    waiting = Exam.objects.filter(~Exists(sat), school_class__in=classes, is_open=False)
    return waiting.select_related("school_class").order_by("planned_on", "pk")


def exams_to_come(classes: Iterable[SchoolClass]) -> list[Exam]:
    return list(_not_yet_held(classes).filter(planned_on__gte=timezone.localdate()))


def needs_of(user: Any) -> list[Need]:
    """An exam does not open by itself, since somebody must supervise it."""
    if not user.can_teach:
        return []
    today = timezone.localdate()
    taught = SchoolClass.objects.filter(in_the_team(user.pk), is_archived=False)
    return [
        Need(
            title=_("Time to open the exam “%(title)s”") % {"title": exam.title},
            detail=exam.school_class.name,
            button=_("Go to the exam"),
            path=reverse("school:exam", args=[exam.school_class_id, exam.pk]),
            due=exam.planned_on,
            is_urgent=True,
        )
        for exam in _not_yet_held(taught).filter(planned_on__lte=today)
    ]
