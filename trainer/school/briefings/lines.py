"""What a class's records say of its briefings: nothing that came after someone's time in it."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils.translation import pgettext

from ..models import BY_PERSON, BriefingAttempt, BriefingDuty, Enrolment, SchoolClass
from ..overview.readiness import State


@dataclass(frozen=True)
class Line:
    duty: BriefingDuty

    def _if_seen(self, moment: datetime | None) -> datetime | None:
        ended_at = self.duty.enrolment.ended_at
        return None if moment and ended_at and moment > ended_at else moment

    @property
    def acknowledged_at(self) -> datetime | None:
        return self._if_seen(self.duty.briefing.acknowledged_at)

    @property
    def passed_at(self) -> datetime | None:
        return self._if_seen(self.duty.briefing.passed_at)

    @property
    def attempts(self) -> list[BriefingAttempt]:
        """Those that were finished."""
        return [a for a in self.duty.briefing.attempts.all() if self._if_seen(a.finished_at)]

    @property
    def is_coming(self) -> bool:
        duty = self.duty
        return not (duty.is_in_force or duty.dropped_at or duty.enrolment.ended_at)

    @property
    def state(self) -> State:
        if self.passed_at:
            return State(pgettext("a briefing", "Passed"), "good")
        if self.duty.dropped_at:
            return State(pgettext("a briefing", "Withdrawn"), "late")
        if self.attempts:
            return State(pgettext("a briefing", "Not passed yet"), "bad")
        if self.acknowledged_at:
            return State(pgettext("a briefing", "Questions to do"), "late")
        return State(pgettext("a briefing", "Not acknowledged"), "late")


def _in_full(duties: QuerySet[BriefingDuty]) -> QuerySet[BriefingDuty]:
    joined = duties.select_related("enrolment__user", "enrolment__school_class", "briefing")
    return joined.prefetch_related("briefing__before", "briefing__after", "briefing__attempts")


def lines_of(enrolment: Enrolment) -> list[Line]:
    """The earliest first. One that was never owed is there only if it was read, or is coming."""
    lines = map(Line, _in_full(enrolment.briefing_duties.order_by("due_on", "pk")))
    return [ln for ln in lines if ln.duty.is_in_force or ln.is_coming or ln.acknowledged_at]


def duties_in(school_class: SchoolClass) -> QuerySet[BriefingDuty]:
    """Those of its members that stand: the latest change first, and in it by name."""
    standing = BriefingDuty.objects.filter(
        enrolment__in=school_class.members.filter(user__is_active=True), dropped_at=None
    )
    return _in_full(standing.order_by("-due_on", f"enrolment__{BY_PERSON}", "pk"))


def passed_in(school_class: SchoolClass) -> Q:
    """Filters its duties."""
    if school_class.archived_at:
        return Q(briefing__passed_at__lte=school_class.archived_at)
    return Q(briefing__passed_at__isnull=False)
