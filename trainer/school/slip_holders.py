"""Who may have a way into a trainee's account, and whose accounts are theirs to be in.

A slip's holder is whoever printed it. An address that is not confirmed may be that of whoever
imported it, or of a holder who typed it. `slips` ends what a holder must not keep.
"""

from collections.abc import Collection, Iterable
from typing import Any

from django.contrib.auth import get_user_model
from django.db.models import Q, QuerySet

from .models import Enrolment, Handover, SchoolClass, SlipHolder, in_the_team


def _users() -> QuerySet[Any]:
    return get_user_model().objects.all()


def reached_by(teacher: Any) -> QuerySet[Any]:
    """Those whom this teacher may let in. Someone with a company account needs no slip."""
    players = _with_nothing_kept_from(teacher)
    return players if teacher.is_staff else players.filter(company_link=None)


def _with_nothing_kept_from(
    teacher: Any, untaught: QuerySet[Enrolment] | None = None
) -> QuerySet[Any]:
    """The accounts that hold nothing which is kept from this teacher, once `untaught` have ended.

    An account shows its records from every class, past or present, and today's practice.
    """
    players = _users().filter(role="player")
    if not (teacher.is_active and teacher.can_teach):
        return players.none()
    if teacher.is_staff:
        return players
    theirs = SchoolClass.objects.filter(in_the_team(teacher.pk))
    taught = Enrolment.objects.filter(
        school_class__in=theirs.filter(is_archived=False), left_at=None
    )
    if untaught is not None:
        taught = taught.exclude(pk__in=untaught)
    elsewhere = Enrolment.objects.exclude(school_class__in=theirs)
    reached = players.filter(pk__in=taught.values("user"))
    return reached.exclude(pk__in=elsewhere.values("user"))


def all_reach(teachers: Iterable[Any], user: Any) -> bool:
    return all(reached_by(each).filter(pk=user.pk).exists() for each in teachers)


def held_by(teacher: Any) -> QuerySet[Any]:
    return _users().filter(pk__in=SlipHolder.objects.filter(holder=teacher).values("user"))


def out_of_reach(
    users: QuerySet[Any], untaught: QuerySet[Enrolment] | None = None
) -> QuerySet[Any]:
    """Those whose account a holder must not be in. A holder who is not known counts as one."""
    held = SlipHolder.objects.filter(user__in=users)
    beyond = ~Q(pk__in=held.values("user"))
    for holder in _users().filter(pk__in=held.values("holder")):
        beyond |= Q(
            pk__in=held_by(holder).exclude(pk__in=_with_nothing_kept_from(holder, untaught))
        )
    return users.filter(beyond)


def leads_of(user: Any) -> list[Any]:
    """Everyone who has ever led a class of theirs."""
    classes = SchoolClass.objects.filter(enrolments__user=user)
    formers = Handover.objects.filter(school_class__in=classes).values("former")
    return list(_users().filter(Q(pk__in=classes.values("instructor")) | Q(pk__in=formers)))


def holders_of(user: Any) -> list[Any]:
    """Before there were teams none was stored for an address, and it could only be the lead."""
    stored = SlipHolder.objects.filter(user=user).values("holder")
    return list(_users().filter(pk__in=stored)) or leads_of(user)


def keep_holders(users: Collection[Any], holders: Collection[Any]) -> None:
    """In place of those that they had."""
    SlipHolder.objects.filter(user__in=users).delete()
    SlipHolder.objects.bulk_create(
        SlipHolder(user=user, holder=holder) for user in users for holder in holders
    )
