"""The trainees whom someone may give a table test, with those who wait for one first."""

from datetime import date
from typing import Any, NamedTuple

from django.contrib.auth import get_user_model
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.db.models.functions import TruncDate
from django.http import HttpRequest

from trainer.course.keys import Keys

from ..access import classes_assessed_by
from ..carried import certificates_in
from ..models import (
    BY_PERSON,
    Certificate,
    Enrolment,
    Recertification,
    SchoolClass,
    SignOff,
    Sitting,
)
from ..overview.readiness import best_results, exams_set_for

TRAINEES_A_PAGE = 25


class Candidate(NamedTuple):
    """All that an assessor is told. `due` is that of a recertification."""

    pk: int
    name: str
    employee_id: str
    class_name: str
    is_waiting: bool
    due: date | None


def employee_id_of(user: Any) -> str:
    """Someone who signs up may take their address as a username, and no assessor sees that."""
    return "" if "@" in user.username else str(user.username)


def candidates_of(user: Any) -> QuerySet[Enrolment]:
    running = classes_assessed_by(user).filter(is_archived=False)
    members = Enrolment.objects.filter(school_class__in=running, left_at=None, user__is_active=True)
    return members.exclude(user=user)


def _has_passed(tests: QuerySet[SignOff]) -> Subquery:
    """The result of the one that stands, or null."""
    return Subquery(tests.order_by(*SignOff.AS_HELD).reverse().values("is_passed")[:1])


def _recertifying(members: QuerySet[Enrolment]) -> dict[int, date]:
    """By enrolment, the due date of each recertification that lacks its table test."""
    new_tests = SignOff.objects.filter(
        enrolment=OuterRef("enrolment"),
        saved_at__gte=OuterRef("started_at"),
        tested_on__gte=OuterRef("started_on"),
    )
    begun = Recertification.objects.under_way().filter(enrolment__in=members)
    rows = begun.annotate(started_on=TruncDate("started_at"), has_passed=_has_passed(new_tests))
    found = rows.values_list("enrolment", "due", "has_passed")
    return {owner: due for owner, due, has_passed in found if not has_passed}


def have_passed_the_test(members: QuerySet[Enrolment]) -> QuerySet[Enrolment]:
    tests = SignOff.objects.filter(enrolment=OuterRef("pk"))
    return members.alias(has_passed=_has_passed(tests)).filter(has_passed=True)


def _examined(members: QuerySet[Enrolment]) -> set[int]:
    """Those who have passed every exam of their class, and not its table test, uncertified."""
    has_a_pass = Exists(Sitting.objects.filter(enrolment=OuterRef("pk"), is_passed=True))
    hopeful = members.filter(has_a_pass).exclude(pk__in=have_passed_the_test(members))
    classes = SchoolClass.objects.filter(pk__in=hopeful.values("school_class"))
    found = set()
    for school_class in classes.select_related("rule_version"):
        exams = set(exams_set_for(school_class).values_list("pk", flat=True))
        keys = Keys(school_class.rule_version)
        for owner, best in best_results(keys, hopeful.filter(school_class=school_class)).items():
            if exams and exams <= {exam for exam, result in best.items() if result.is_passed}:
                found.add(owner)
    held = certificates_in(Enrolment.objects.filter(pk__in=found))
    return {pk for pk in found if all(c.status is not Certificate.Status.VALID for c in held[pk])}


def waiting_for_a_test(members: QuerySet[Enrolment]) -> dict[int, date | None]:
    """By enrolment, with the due date of a recertification."""
    return dict.fromkeys(_examined(members)) | _recertifying(members)


def assessing_context(request: HttpRequest) -> dict[str, Any]:
    """For school/assessing/list.html, which reads `q` and `page` from the address of its page."""
    members, sought = candidates_of(request.user), request.GET.get("q", "").strip()[:150]
    if sought:
        members = members.filter(user__in=get_user_model().objects.matching(sought))
    waiting = waiting_for_a_test(members)
    ids = list(members.order_by(BY_PERSON, "-pk").values_list("pk", flat=True))
    ids.sort(key=lambda pk: (pk not in waiting, waiting.get(pk) or date.max))
    page = Paginator(ids, TRAINEES_A_PAGE).get_page(request.GET.get("page"))
    shown = Enrolment.objects.select_related("user", "school_class").in_bulk(list(page))
    candidates = [
        Candidate(
            pk=pk,
            name=shown[pk].user.name,
            employee_id=employee_id_of(shown[pk].user),
            class_name=shown[pk].school_class.name,
            is_waiting=pk in waiting,
            due=waiting.get(pk),
        )
        for pk in page
    ]
    listed = {"candidates": candidates, "page": page, "sought": sought, "waiting": len(waiting)}
    return {"assessing": listed}
