"""An instructor's classes, and a trainee's, with what is due first."""

from collections.abc import Sequence
from typing import NamedTuple

from django.contrib.auth.decorators import login_required
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tables.lib.signed_in import user_id_of

from ..access import classes_taught_by
from ..assignments.standing import standings_of
from ..exams.allowances import attempts_in
from ..exams.finishing import finish_overdue
from ..exams.outdated import outdated_among, still_counting
from ..models import Allowance, Enrolment, Exam, SchoolClass, Sitting


class OpenExam(NamedTuple):
    exam: Exam
    attempts_left: int
    is_running: bool


def _open_exams(
    classes: Sequence[SchoolClass], sittings: Sequence[Sitting], given: Sequence[Allowance]
) -> list[OpenExam]:
    found = []
    for exam in Exam.objects.filter(school_class__in=classes).select_related(
        "school_class__rule_version"
    ):
        sat = [sitting for sitting in sittings if sitting.exam_id == exam.pk]
        counting = still_counting(exam.school_class.rule_version, sat)
        attempts = attempts_in(exam, counting, given)
        is_running = any(sitting.finished_at is None for sitting in sat)
        if is_running or (exam.is_open and attempts.left and not attempts.has_passed):
            found.append(OpenExam(exam, attempts.left, is_running))
    return sorted(found, key=lambda each: not each.is_running)


def _as_trainee(user_id: int) -> dict[str, object]:
    own = Enrolment.objects.filter(user=user_id).order_by("-joined_at")
    enrolments = list(
        own.select_related(
            "school_class__instructor",
            "school_class__rule_set",
            "left_under__rule_set",
            "school_class__rule_version__rule_set",
        ).prefetch_related("certificates")
    )
    if not enrolments:
        return {}
    classes = [
        each.school_class
        for each in enrolments
        if each.left_at is None and not each.school_class.is_archived
    ]
    sat = Sitting.objects.filter(enrolment__in=enrolments)
    finish_overdue(sat)
    sittings = list(sat.order_by("-started_at"))
    given = list(Allowance.objects.filter(enrolment__in=enrolments))
    standings = standings_of(user_id, [c for c in classes if c.rule_version.is_readable])
    return {
        "enrolments": enrolments,
        "damaged": {each.rule_version for each in classes if not each.rule_version.is_readable},
        "class_count": len(classes),
        "to_do": [each for each in standings if each.is_to_do],
        "met": [each for each in standings if each.is_met],
        "exams": _open_exams(classes, sittings, given),
        "outdated": outdated_among(enrolments, sittings),
        "results": [sitting for sitting in sittings if sitting.finished_at],
    }


@login_required
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    taught = list(
        classes_taught_by(request.user)
        .select_related("instructor", "rule_version__rule_set")
        .annotate(size=Count("enrolments", filter=Q(enrolments__left_at=None)))
        .order_by("-pk")
    )
    context = {
        "running": [each for each in taught if not each.is_archived],
        "archived": [each for each in taught if each.is_archived],
    }
    return render(request, "school/classes/home.html", context | _as_trainee(user_id_of(request)))
