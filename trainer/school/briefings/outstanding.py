"""The briefings that people still owe."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Count, F, Min, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ..access import classes_taught_by
from ..models import Adoption, BriefingDuty, Enrolment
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


def open_to(user_id: int) -> QuerySet[BriefingDuty]:
    """Those that they can take now, the most pressing first. Today's rules come before others."""
    behind = in_force().filter(enrolment__user=user_id).values("enrolment")
    own = outstanding().filter(Q(is_in_force=True) | ~Q(enrolment__in=behind))
    return own.filter(enrolment__user=user_id).order_by("-is_in_force", "due_on", "pk")


def unbriefed_among(enrolments: QuerySet[Enrolment]) -> set[int]:
    """The users who owe a briefing in force in any class, or did when this one was archived."""
    members, archived_at = enrolments.values("pk"), F("enrolment__school_class__archived_at")
    then = BriefingDuty.objects.filter(
        Q(briefing__passed_at=None) | Q(briefing__passed_at__gt=archived_at),
        enrolment__in=members,
        enrolment__school_class__is_archived=True,
        is_in_force=True,
        dropped_at=None,
    )
    now = in_force().filter(enrolment__user__in=enrolments.values("user"))
    first, second = (each.values_list("enrolment__user", flat=True) for each in (then, now))
    return set(first.union(second))


def needs_of(user: Any) -> list[Need]:
    """Their own briefings, and for an instructor the classes in which some have yet to pass."""
    taught = [*_not_adopted(user), *_yet_to_pass(user)] if user.can_teach else []
    return [*_own(user), *taught]


def _own(user: Any) -> Iterator[Need]:
    seen = set()
    for duty in open_to(user.pk).select_related("briefing__after__rule_set"):
        briefing = duty.briefing
        if briefing.pk in seen:
            continue
        seen.add(briefing.pk)
        yield Need(
            _("The rules have changed") if duty.is_in_force else _("The rules are about to change"),
            str(briefing.after),
            _("Go on with the briefing") if briefing.acknowledged_at else _("Read the briefing"),
            reverse("school:briefing", args=[briefing.pk]),
            duty.due_on,
            is_urgent=duty.is_in_force,
        )


def _yet_to_pass(user: Any) -> Iterator[Need]:
    taught = outstanding().filter(enrolment__school_class__in=classes_taught_by(user))
    groups = taught.values_list(
        "enrolment__school_class", "enrolment__school_class__name", "is_in_force"
    ).annotate(people=Count("pk"), first_day=Min("due_on"))
    for class_id, name, is_in_force, count, day in groups.order_by(
        "-is_in_force", "first_day", "enrolment__school_class_id"
    ):
        if is_in_force:
            title = ngettext(
                "%(count)s person has yet to pass the briefing",
                "%(count)s people have yet to pass the briefing",
                count,
            )
        else:
            title = ngettext(
                "%(count)s person has yet to pass the briefing on the coming rules",
                "%(count)s people have yet to pass the briefing on the coming rules",
                count,
            )
        path = reverse("school:briefings", args=[class_id])
        yield Need(title % {"count": count}, name, _("See who"), path, day, is_in_force)


def _not_adopted(user: Any) -> Iterator[Need]:
    waiting = Adoption.objects.filter(
        adopted_at=None, school_class__in=classes_taught_by(user).filter(is_archived=False)
    )
    for each in waiting.select_related("after", "school_class").order_by("day", "pk"):
        if not each.after.is_readable:
            yield Need(
                _("The scheduled rules are damaged, and cannot be adopted"),
                each.school_class.name,
                _("Settings"),
                reverse("school:class_settings", args=[each.school_class_id]),
                each.day,
                is_urgent=each.day <= timezone.localdate(),
            )
