"""Recording a table test, and classroom hours."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

from django.db.models import QuerySet

from tables.lib.locks import exclusively
from tables.lib.reserved_names import bare_name

from ..briefings.rechecks import release_rechecks
from ..journal import log
from ..models import Certificate, ClassroomHours, Enrolment, SignOff
from .sheet import Sheet, sheet_for


def sign_offs_of(enrolment: Enrolment) -> QuerySet[SignOff]:
    """The latest comes first. It is the one that stands."""
    tests = enrolment.sign_offs.select_related("rule_version__rule_set", "saved_by")
    return tests.order_by(*SignOff.AS_HELD).reverse()


def certificates_held(user_id: int, status: Certificate.Status) -> set[int]:
    """Their ids, from every class."""
    held = Certificate.objects.filter(enrolment__user=user_id).select_related("enrolment")
    return {each.pk for each in held if each.has_holder and each.status is status}


def _repeats(last: SignOff, fields: Mapping[str, Any]) -> bool:
    """A recertification that has begun since asks for a new test, however like the last."""
    is_alike = all(getattr(last, name) == value for name, value in fields.items())
    return is_alike and not last.enrolment.recertifications.filter(started_at__gt=last.saved_at)


def sign_off(
    actor: Any,
    enrolment: Enrolment,
    *,
    assessor: str,
    tested_on: date,
    marks: Mapping[str, str],
    is_passed: bool,
    remarks: str = "",
    sheet: Sheet | None = None,
) -> SignOff:
    """One that only repeats the last is the same one. `sheet` is the one that was marked."""
    sheet = sheet or sheet_for(enrolment)
    fields = {
        "enrolment": enrolment,
        "assessor": assessor,
        "tested_on": tested_on,
        "rule_version_id": sheet.version_id,
        "checklist": sheet.marked(marks),
        "is_passed": is_passed,
        "remarks": remarks,
    }
    with exclusively("records of a user", enrolment.user_id):
        last = SignOff.objects.filter(enrolment__user=enrolment.user_id).order_by("pk").last()
        if last and _repeats(last, fields):
            return last
        before = certificates_held(enrolment.user_id, Certificate.Status.SUSPENDED)
        own_names = bare_name(actor.name), bare_name(actor.display_name)
        account = actor if bare_name(assessor) in own_names else None
        saved = SignOff.objects.create(saved_by=actor, assessor_account=account, **fields)
        log(actor, "sign_off", enrolment.user, sign_off=saved.pk, passed=is_passed)
        after = certificates_held(enrolment.user_id, Certificate.Status.SUSPENDED)
        for number in sorted(before ^ after):
            action = "suspension" if number in after else "reinstatement"
            log(actor, action, enrolment.user, certificate=number)
    if is_passed:
        release_rechecks(enrolment.user_id)
    return saved


def log_hours(
    actor: Any, enrolments: Iterable[Enrolment], held_on: date, minutes: int, topic: str
) -> int:
    """Returns how many entries were made. Nobody gets the same entry twice."""
    lesson = {"held_on": held_on, "minutes": minutes, "topic": topic}
    ids = {enrolment.pk for enrolment in enrolments}
    with exclusively("classroom hours"):
        alike = ClassroomHours.objects.filter(enrolment_id__in=ids, **lesson)
        ids -= set(alike.values_list("enrolment_id", flat=True))
        ClassroomHours.objects.bulk_create(
            ClassroomHours(enrolment_id=pk, saved_by=actor, **lesson) for pk in sorted(ids)
        )
    return len(ids)
