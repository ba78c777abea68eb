"""An instructor's classes, and a trainee's, with what is due first."""

from django.contrib.auth.decorators import login_required
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tables.lib.signed_in import user_id_of

from ..access import classes_taught_by
from ..assignments.standing import standings_of
from ..exams.finishing import finish_overdue
from ..exams.open_exams import open_exams_of
from ..exams.outdated import outdated_among
from ..models import Enrolment, Sitting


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
    standings = standings_of(user_id, [c for c in classes if c.rule_version.is_readable])
    return {
        "enrolments": enrolments,
        "damaged": {each.rule_version for each in classes if not each.rule_version.is_readable},
        "class_count": len(classes),
        "to_do": [each for each in standings if each.is_to_do],
        "met": [each for each in standings if each.is_met],
        "exams": open_exams_of(user_id),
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
