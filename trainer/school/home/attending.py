"""A trainee's classes, with what is due first."""

from typing import Any

from ..assignments.standing import standings_of, still_to_open
from ..exams.finishing import finish_overdue
from ..exams.open_exams import open_exams_of
from ..exams.outdated import outdated_among
from ..models import Enrolment, Sitting
from ..plans.needs import exams_to_come


def as_trainee(user_id: int) -> dict[str, Any]:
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
    later = still_to_open(user_id, classes)
    return {
        "enrolments": enrolments,
        "class_count": len(classes),
        "to_do": [each for each in standings if each.is_to_do],
        "met": [each for each in standings if each.is_met],
        "next_to_open": [each for each in later if each.opens_on == later[0].opens_on],
        "exams_to_come": exams_to_come(classes),
        "exams": open_exams_of(user_id),
        "outdated": outdated_among(enrolments, sittings),
        "results": [sitting for sitting in sittings if sitting.finished_at],
    }
