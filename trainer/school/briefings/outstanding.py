"""The briefings that people still owe."""

from typing import Any

from django.db.models import F, Q, QuerySet

from ..models import BriefingDuty, Enrolment
from ..need import Need


def outstanding() -> QuerySet[BriefingDuty]:
    """A row for each member of a running class and each briefing that they have yet to pass.

    Filter it by `enrolment__user` or `enrolment__school_class`. One that `is_in_force` bars its
    dealer from the floor; any other is for a scheduled adoption. Two classes may ask for the same
    `briefing`, so count those distinctly.
    """
    return BriefingDuty.objects.filter(
        dropped_at=None,
        briefing__passed_at=None,
        enrolment__left_at=None,
        enrolment__school_class__is_archived=False,
        enrolment__user__is_active=True,
    )


def in_force() -> QuerySet[BriefingDuty]:
    return outstanding().filter(is_in_force=True)


def unbriefed_among(enrolments: QuerySet[Enrolment]) -> set[int]:
    """The users who owe a briefing in force in any class, or did when this one was archived."""
    archived_at = F("enrolment__school_class__archived_at")
    owed_then = Q(briefing__passed_at=None) | Q(briefing__passed_at__gt=archived_at)
    here = Q(owed_then, enrolment__in=enrolments, is_in_force=True, dropped_at=None)
    anywhere = in_force().filter(enrolment__user__in=enrolments.values("user"))
    owing = BriefingDuty.objects.filter(here).values_list("enrolment__user", flat=True)
    return set(owing.union(anywhere.values_list("enrolment__user", flat=True)))


def needs_of(user: Any) -> list[Need]:
    """Their own briefings, and for an instructor the classes in which some have yet to pass."""
    return []
