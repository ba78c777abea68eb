"""The people of the register, filtered and sorted in SQL.

Each filter is a set that is worked out once, so that a page costs little more for a larger staff.
"""

from datetime import date, timedelta
from typing import Any

from django.contrib.auth import get_user_model
from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, When
from django.utils import timezone

from ..access import classes_read_by
from ..briefings.outstanding import outstanding
from ..carried import counting_for
from ..models import Certificate, Enrolment, JournalEntry, Recertification, SignOff


def in_force(today: date) -> Q:
    """Certificates that are valid or suspended."""
    return Q(revoked_at=None, expires_on__gte=today)


def _failing() -> QuerySet[Any]:
    """`failing_since`, as a subquery."""
    day = OuterRef("tested_on")
    later = SignOff.objects.filter(
        Q(tested_on__gt=day) | Q(tested_on=day, pk__gt=OuterRef("pk")),
        enrolment__user=OuterRef("enrolment__user"),
    )
    return SignOff.objects.filter(~Exists(later), is_passed=False).values("enrolment__user")


def holders_of(rows: QuerySet[Any]) -> Q:
    """For a filter on people."""
    return Q(pk__in=rows.values("enrolment__user"))


class Staff:
    """Everyone who is or was in a class that the viewer reads, and their records in those.

    A certificate from any other class is among them while it counts in one of those.
    """

    def __init__(self, viewer: Any) -> None:
        self.viewer, self.today = viewer, timezone.localdate()
        self.class_names = dict(classes_read_by(viewer).values_list("pk", "name"))
        self.enrolments = Enrolment.objects.filter(school_class__in=list(self.class_names))
        theirs = Q(enrolment__school_class__in=list(self.class_names))
        carried = theirs if viewer.reads_every_record else theirs | counting_for(self.running)
        self.certificates = Certificate.objects.filter(carried)
        self.recertifications = Recertification.objects.filter(theirs).under_way()
        self.briefings_owed = outstanding().filter(theirs)

    def people(self, *, are_active: bool = True) -> QuerySet[Any]:
        """Never an anonymised leaver."""
        users = get_user_model().objects.filter(is_active=are_active)
        listed = users.filter(pk__in=self.enrolments.values("user"))
        if are_active:
            return listed
        gone = JournalEntry.objects.filter(
            action=JournalEntry.Action.ANONYMISATION, subject=OuterRef("pk")
        )
        return listed.exclude(Exists(gone))

    @property
    def running(self) -> QuerySet[Enrolment]:
        return self.enrolments.filter(left_at=None, school_class__is_archived=False)

    def in_order(self, certificates: QuerySet[Certificate]) -> QuerySet[Certificate]:
        """A person's first is theirs: the one in force for longest, or else the last issued."""
        lasting = Case(When(in_force(self.today), then="expires_on"))
        return certificates.order_by(lasting.desc(nulls_last=True), "-pk")

    def with_status(self, status: Certificate.Status | None) -> Q:
        """Those whose certificate has it. With None, those who have none."""
        current = holders_of(self.certificates.filter(in_force(self.today)))
        match status:
            case None:
                return ~holders_of(self.certificates)
            case Certificate.Status.VALID:
                return current & ~Q(pk__in=_failing())
            case Certificate.Status.SUSPENDED:
                return current & Q(pk__in=_failing())
        later = self.certificates.filter(
            enrolment__user=OuterRef("enrolment__user"), pk__gt=OuterRef("pk")
        )
        is_revoked = status is Certificate.Status.REVOKED
        ended = self.certificates.exclude(in_force(self.today))
        return (
            holders_of(ended.filter(~Exists(later), revoked_at__isnull=not is_revoked)) & ~current
        )

    def expiring_within(self, days: int) -> Q:
        last_day = self.today + timedelta(days)
        current = self.certificates.filter(in_force(self.today))
        later = current.filter(enrolment__user=OuterRef("enrolment__user"), expires_on__gt=last_day)
        return holders_of(current.filter(~Exists(later), expires_on__lte=last_day))

    def by_expiry(self, people: QuerySet[Any], *, is_reversed: bool) -> QuerySet[Any]:
        """Those with no date, as after a revocation, come last either way."""
        theirs = self.in_order(self.certificates).filter(enrolment__user=OuterRef("pk"))
        dated = theirs.annotate(day=Case(When(revoked_at=None, then="expires_on")))
        day = F("expiry").desc if is_reversed else F("expiry").asc
        listed: QuerySet[Any] = people.alias(expiry=dated.values("day")[:1])
        return listed.order_by(day(nulls_last=True), "sort_key", "pk")
