"""Recording a table test, and classroom hours."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

from django.db.models import QuerySet

from tables.locks import in_turn

from ..journal import log
from ..models import ClassroomHours, Enrolment, SignOff
from .checklist import marked


def sign_offs_of(enrolment: Enrolment) -> QuerySet[SignOff]:
    """The last to be recorded comes first. It is the one that stands."""
    return enrolment.sign_offs.select_related("rule_version__rule_set", "saved_by").order_by("-pk")


def sign_off(
    actor: Any,
    enrolment: Enrolment,
    *,
    assessor: str,
    tested_on: date,
    marks: Mapping[str, str],
    is_passed: bool,
    remarks: str = "",
) -> SignOff:
    """One that only repeats the last is the same one."""
    version = enrolment.school_class.rule_version
    fields = {
        "assessor": assessor,
        "tested_on": tested_on,
        "rule_version": version,
        "checklist": marked(version.house, marks),
        "is_passed": is_passed,
        "remarks": remarks,
    }
    with in_turn("records of a user", enrolment.user_id):
        last = sign_offs_of(enrolment).first()
        if last and all(getattr(last, name) == value for name, value in fields.items()):
            return last
        saved = SignOff.objects.create(enrolment=enrolment, saved_by=actor, **fields)
        log(actor, "sign_off", enrolment.user, sign_off=saved.pk, passed=is_passed)
    return saved


def log_hours(
    actor: Any, enrolments: Iterable[Enrolment], held_on: date, minutes: int, topic: str
) -> int:
    """Returns how many entries were made. Nobody gets the same entry twice."""
    lesson = {"held_on": held_on, "minutes": minutes, "topic": topic}
    ids = {enrolment.pk for enrolment in enrolments}
    with in_turn("classroom hours"):
        alike = ClassroomHours.objects.filter(enrolment_id__in=ids, **lesson)
        ids -= set(alike.values_list("enrolment_id", flat=True))
        ClassroomHours.objects.bulk_create(
            ClassroomHours(enrolment_id=pk, saved_by=actor, **lesson) for pk in sorted(ids)
        )
    return len(ids)
