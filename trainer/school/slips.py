"""Ends the access that an instructor may have gained with a trainee's slip.

Nobody can tell who used a slip, nor who changed the password or the email address afterwards. So
the instructor may be able to sign in until a password is set by a way that was closed to them.
That must end before the account holds what is not theirs: another's class, a higher role, or
practice after their teaching is over. Archiving ends no password, since they can reopen the class.
"""

from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, check_password
from django.db.models import Exists, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Concat

from tables.live.sockets.broadcast import check_sockets_of

from . import journal
from .models import Enrolment, JournalEntry, SchoolClass

_NO_PASSWORD = Q(password__startswith=UNUSABLE_PASSWORD_PREFIX)


def ended_accounts() -> QuerySet[Any]:
    """Those whose password was ended here, and who wait for a link."""
    return get_user_model().objects.filter(_NO_PASSWORD, is_password_from_slip=True, is_active=True)


def has_ended(user: Any) -> bool:
    return bool(user.is_password_from_slip and not user.has_usable_password())


def was_the_password(user: Any, password: str) -> bool:
    """So that only someone who knew an ended password is told what became of it."""
    ended = user.password.removeprefix(UNUSABLE_PASSWORD_PREFIX)
    return has_ended(user) and check_password(password, ended)


def is_in_one_instructors_hands(user: Any) -> bool:
    """Whether someone who is no admin can print a slip for it, or could if it were in a class."""
    roles = dict(
        user.enrolments.values_list("school_class__instructor_id", "school_class__instructor__role")
    )
    return not user.can_teach and len(roles) == 1 and "admin" not in roles.values()


def _taught() -> QuerySet[Enrolment]:
    """Those who have not left, under someone who still teaches."""
    return Enrolment.objects.filter(left_at=None, school_class__instructor__is_active=True).exclude(
        school_class__instructor__role="player"
    )


def _untaught() -> QuerySet[Any]:
    return get_user_model().objects.exclude(Exists(_taught().filter(user=OuterRef("pk"))))


def is_taught(user: Any) -> bool:
    return _taught().filter(user=user).exists()


def is_no_longer_in_a_running_class(user: Any) -> bool:
    running = _taught().filter(user=user, school_class__is_archived=False)
    return bool(user.enrolments.exists() and not running.exists())


def is_address_their_own(user: Any) -> bool:
    """A roster's address, or one typed with a slip's password, may be the instructor's."""
    return bool(user.is_email_confirmed) or not user.enrolments.exists()


def may_be_mailed_a_link(user: Any) -> bool:
    if is_address_their_own(user):
        return True
    return not user.can_teach and len(instructor_ids(user)) == 1 and is_taught(user)


def instructor_ids(user: Any) -> set[int]:
    return set(user.enrolments.values_list("school_class__instructor_id", flat=True))


def would_end_on_joining(user: Any, school_class: SchoolClass) -> bool:
    return bool(user.is_password_from_slip and instructor_ids(user) - {school_class.instructor_id})


def end_on_joining(actor: Any, school_class: SchoolClass) -> list[int]:
    """Call it in the transaction that enrols. One query, however many have joined."""
    elsewhere = Enrolment.objects.filter(user=OuterRef("pk")).exclude(
        school_class__instructor_id=school_class.instructor_id
    )
    joined = get_user_model().objects.filter(enrolments__school_class=school_class)
    return _end(actor, joined.filter(Exists(elsewhere)), school_class=school_class.name)


def would_end_on_leaving(enrolment: Enrolment) -> bool:
    user = enrolment.user
    elsewhere = _taught().filter(user=user).exclude(pk=enrolment.pk)
    return bool(user.is_password_from_slip and not has_ended(user) and not elsewhere.exists())


def end_on_leaving(actor: Any, enrolment: Enrolment) -> bool:
    """Call it in the transaction that removes them."""
    leaver = _untaught().filter(pk=enrolment.user_id)
    return bool(_end(actor, leaver, school_class=enrolment.school_class.name))


def given_out_by(instructor: Any) -> QuerySet[Any]:
    """The trainees whose password this instructor may know."""
    theirs = Enrolment.objects.filter(school_class__instructor=instructor).values("user")
    users = get_user_model().objects.filter(pk__in=theirs, is_password_from_slip=True)
    return users.exclude(_NO_PASSWORD)


def end_with_their_teaching(actor: Any, instructor: Any) -> list[int]:
    """Call it in the transaction that may have demoted or deactivated them."""
    return _end(actor, _untaught().filter(pk__in=given_out_by(instructor)))


def end_if_out_of_reach(actor: Any, user: Any) -> None:
    """Call it in the transaction that may have changed the role."""
    if user.can_teach or len(instructor_ids(user)) > 1:
        _end(actor, get_user_model().objects.filter(pk=user.pk))
        user.refresh_from_db(fields=["password"])


def _end(actor: Any, users: QuerySet[Any], **details: Any) -> list[int]:
    ending = users.filter(is_password_from_slip=True).exclude(_NO_PASSWORD)
    ended = list(ending.values_list("pk", flat=True))
    # Sessions, sockets and links all hang on the stored password, and end when it changes.
    ending.update(password=Concat(Value(UNUSABLE_PASSWORD_PREFIX), "password"))
    journal.log_each(actor, JournalEntry.Action.SLIP_ENDED, ended, **details)
    for user_id in ended:
        check_sockets_of(user_id)
    return ended
