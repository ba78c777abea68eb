"""What people are reminded of, and who manages it."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from enum import StrEnum, auto
from typing import Any, NamedTuple

from django.contrib.auth import get_user_model
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from ..briefings.outstanding import outstanding
from ..carried import certificates_in, counting_for
from ..models import Certificate, Enrolment, Recertification, SchoolClass, in_the_team
from .progress import passed_among

DAYS_BEFORE_EXPIRY = 60
# Long enough for a server that was switched off, and no longer, or an upgrade would dig up years.
DAYS_AFTER_EXPIRY = 30


class Kind(StrEnum):
    PASSED = auto()
    EXPIRY = auto()
    RECERTIFICATION = auto()
    BRIEFING = auto()


class Topic(NamedTuple):
    """`number` is the id of the certificate, the recertification or the briefing."""

    kind: Kind
    number: int
    dealer_id: int
    class_id: int
    day: date

    @property
    def key(self) -> str:
        return f"{self.kind} {self.number}"


def expiring() -> QuerySet[Certificate]:
    """Those that are about to expire, or lately did. They are mailed about."""
    return _ending().filter(expires_on__gte=timezone.localdate() - timedelta(DAYS_AFTER_EXPIRY))


def to_renew(members: QuerySet[Enrolment]) -> QuerySet[Certificate]:
    """Those that count for these members of running classes, however long ago they expired."""
    return _ending().filter(counting_for(members))


def _ending() -> QuerySet[Certificate]:
    """Those that are about to expire, or have, and that no other outlasts."""
    today, day = timezone.localdate(), OuterRef("expires_on")
    standing = Certificate.objects.filter(revoked_at=None)
    renewals = standing.filter(
        Q(expires_on__gt=day) | Q(expires_on=day, pk__gt=OuterRef("pk")),
        enrolment__user=OuterRef("enrolment__user"),
    )
    soon = today + timedelta(DAYS_BEFORE_EXPIRY)
    return standing.filter(~Exists(renewals), expires_on__lte=soon, enrolment__user__is_active=True)


def _expiring_elsewhere(among: QuerySet[Enrolment]) -> Iterator[Topic]:
    """The class that a graduate serves in now has to renew what their intake issued."""
    soon = dict(expiring().values_list("pk", "enrolment__user"))
    members = among.filter(
        left_at=None, school_class__is_archived=False, user__in=expiring().values("enrolment__user")
    )
    classes = dict(members.values_list("pk", "school_class")) if soon else {}
    for owner, held in certificates_in(members).items() if classes else ():
        for each in held:
            if each.pk in soon and owner in classes and each.enrolment_id != owner:
                yield Topic(Kind.EXPIRY, each.pk, soon[each.pk], classes[owner], each.expires_on)


def topics_of(among: QuerySet[Enrolment]) -> list[Topic]:
    """One that concerns two classes comes twice."""
    whose = Q(enrolment__in=among)
    about = ("enrolment__user", "enrolment__school_class")
    again = Recertification.objects.under_way().filter(whose, enrolment__user__is_active=True)
    passed = [each.pk for each in passed_among(again)]
    rows: dict[Kind, QuerySet[Any, Any]] = {
        Kind.PASSED: again.filter(pk__in=passed).values_list("pk", *about, "due"),
        Kind.EXPIRY: expiring().filter(whose).values_list("pk", *about, "expires_on"),
        Kind.RECERTIFICATION: again.exclude(pk__in=passed).values_list("pk", *about, "due"),
        Kind.BRIEFING: outstanding().filter(whose).values_list("briefing", *about, "due_on"),
    }
    topics = [Topic(kind, *row) for kind, found in rows.items() for row in found]
    return [*topics, *_expiring_elsewhere(among)]


def classes_managed_by(user: Any) -> QuerySet[SchoolClass]:
    """Those of their teams, and for an admin also those that nobody teaches."""
    if not (user.can_teach and user.is_active):
        return SchoolClass.objects.none()
    managed = in_the_team(user.pk)
    if user.is_staff:
        managed |= ~Q(pk__in=SchoolClass.objects.with_a_teacher())
    return SchoolClass.objects.filter(managed)


def managers_by_class() -> dict[int, set[int]]:
    found: dict[int, set[int]] = defaultdict(set)
    for teacher in get_user_model().objects.filter(role__in=["instructor", "admin"]):
        for class_id in classes_managed_by(teacher).values_list("pk", flat=True):
            found[class_id].add(teacher.pk)
    return found
