"""Changes to a class's team. Each is logged, and one that is sent twice is made once."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib.auth import get_user_model
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils.translation import gettext as _

from tables.lib.locks import exclusively

from .. import journal, slips
from ..access import teaches
from ..models import Handover, JournalEntry, SchoolClass, in_the_team

Action = JournalEntry.Action
ACTIONS = (Action.INSTRUCTOR_ADDED, Action.ASSESSOR_ADDED, Action.LEFT_TEAM, Action.HANDOVER)

# With `school_class` and `user_id`, inside the transaction after which they no longer teach it.
stopped_teaching = Signal()


class TeamError(Exception):
    """Nothing was changed. Its message is for whoever asked."""


def _outside(school_class: SchoolClass, *roles: str) -> QuerySet[Any]:
    """Nobody teaches or assesses a class that they are in."""
    users = get_user_model().objects.filter(is_active=True, role__in=roles)
    return users.exclude(pk__in=school_class.members.values("user")).order_by("sort_key")


def possible_leads(school_class: SchoolClass) -> QuerySet[Any]:
    return _outside(school_class, "instructor", "admin").exclude(pk=school_class.instructor_id)


def possible_instructors(school_class: SchoolClass) -> QuerySet[Any]:
    return possible_leads(school_class).exclude(pk__in=school_class.co_instructors.all())


def possible_assessors(school_class: SchoolClass) -> QuerySet[Any]:
    others = _outside(school_class, "assessor").exclude(pk=school_class.instructor_id)
    return others.exclude(pk__in=school_class.assessors.all())


def is_in_the_team(school_class: SchoolClass, user: Any) -> bool:
    return user in school_class.instructors or school_class.assessors.contains(user)


@contextmanager
def _changing(actor: Any, school_class: SchoolClass) -> Iterator[None]:
    with exclusively("class", school_class.pk):
        school_class.refresh_from_db()
        # Two instructors may be removing each other.
        if not teaches(actor, school_class.pk):
            raise TeamError(_("Nothing was changed, because you are no longer in the team."))
        yield


def _log(actor: Any, action: str, user: Any, school_class: SchoolClass) -> None:
    journal.log(actor, action, user, school_class=school_class.name, class_id=school_class.pk)


def _check_among(possible: QuerySet[Any], user: Any) -> None:
    if not possible.contains(user):
        raise TeamError(
            _("Nothing was changed. That person lacks the role, or is a trainee of this class.")
        )


def add_instructor(actor: Any, school_class: SchoolClass, user: Any) -> None:
    with _changing(actor, school_class):
        if user not in school_class.instructors:
            _check_among(possible_instructors(school_class), user)
            school_class.assessors.remove(user)
            school_class.co_instructors.add(user)
            _log(actor, Action.INSTRUCTOR_ADDED, user, school_class)


def add_assessor(actor: Any, school_class: SchoolClass, user: Any) -> None:
    with _changing(actor, school_class):
        if not school_class.assessors.contains(user):
            _check_among(possible_assessors(school_class), user)
            # One who was an instructor lost what goes with that when their role changed.
            school_class.co_instructors.remove(user)
            school_class.assessors.add(user)
            _log(actor, Action.ASSESSOR_ADDED, user, school_class)


def why_not_removable(school_class: SchoolClass, user: Any) -> str:
    if user.pk == school_class.instructor_id:
        return _("The lead instructor leaves by handing the class over.")
    if school_class.teachers == [user]:
        return _("Nobody else can teach this class. Hand it over first.")
    return ""


def remove(actor: Any, school_class: SchoolClass, user: Any, agreed: int = 0) -> list[int]:
    """Gives those whose passwords ended, of whom there may be no more than `agreed`."""
    with _changing(actor, school_class):
        if refusal := why_not_removable(school_class, user):
            raise TeamError(refusal)
        if not is_in_the_team(school_class, user):
            return []
        return _let_go(actor, school_class, user, agreed)


def hand_over(
    actor: Any, school_class: SchoolClass, to: Any, *, former_id: int, stays: bool, agreed: int = 0
) -> list[int]:
    """`former_id` is the lead that the actor saw. Otherwise as `remove`."""
    with _changing(actor, school_class):
        former = school_class.instructor
        if former == to:
            return []
        if former.pk != former_id:
            raise TeamError(_("Nothing was changed. The class has been handed over meanwhile."))
        _check_among(possible_leads(school_class), to)
        Handover.objects.create(school_class=school_class, former=former)
        school_class.instructor = to
        school_class.save(update_fields=["instructor"])
        school_class.co_instructors.remove(to)
        school_class.assessors.remove(to)
        _log(actor, Action.HANDOVER, to, school_class)
        if stays and former.is_active and former.can_teach:
            school_class.co_instructors.add(former)
            return []
        return _let_go(actor, school_class, former, agreed)


def _let_go(actor: Any, school_class: SchoolClass, user: Any, agreed: int) -> list[int]:
    ending = slips.would_end_on_leaving(user, school_class)
    if refusal := slips.why_not_yet(ending):
        raise TeamError(refusal)
    if ending.count() > agreed:
        raise TeamError(_("Nothing was changed. Tick the box to confirm that passwords will end."))
    school_class.co_instructors.remove(user)
    school_class.assessors.remove(user)
    _log(actor, Action.LEFT_TEAM, user, school_class)
    ended = slips.end_on_leaving(actor, user, school_class)
    stopped_teaching.send(SchoolClass, school_class=school_class, user_id=user.pk)
    return ended


def note_lost_role(user: Any) -> None:
    """They stay listed, and teach again if the role comes back."""
    for school_class in SchoolClass.objects.filter(in_the_team(user.pk)):
        stopped_teaching.send(SchoolClass, school_class=school_class, user_id=user.pk)
