"""Ends the access that an instructor may have gained with a trainee's slip.

Nobody can tell who used a slip, nor who changed the password or the email address afterwards. So
its holder may be able to sign in until a password is set by a way that was closed to them.
That must end before the account holds what is not theirs: a class whose team they are not in, a
higher role, or practice after their teaching is over.
"""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, check_password
from django.db.models import Q, QuerySet, Value
from django.db.models.functions import Concat
from django.utils import timezone
from django.utils.translation import gettext as _

from tables.lib.locks import exclusively
from tables.live.sockets.broadcast import check_sockets_of
from tables.wording.sentences import list_text

from . import journal
from .models import Enrolment, JournalEntry, SchoolClass, Sitting, SlipHolder
from .slip_holders import all_reach, held_by, holders_of, out_of_reach

_NO_PASSWORD = Q(password__startswith=UNUSABLE_PASSWORD_PREFIX)
_FROM_A_SLIP = Q(is_password_from_slip=True) & ~_NO_PASSWORD
_SLIPS_OF = "slips of a holder"


def ended_accounts() -> QuerySet[Any]:
    """Those whose password was ended here."""
    return get_user_model().objects.filter(_NO_PASSWORD, is_password_from_slip=True, is_active=True)


def locked_out() -> QuerySet[Any]:
    """Those who wait for a link, since they have no company account to sign in with either."""
    return ended_accounts().filter(company_link=None)


def has_ended(user: Any) -> bool:
    return bool(user.is_password_from_slip and not user.has_usable_password())


def was_the_password(user: Any, password: str) -> bool:
    """So that only someone who knew an ended password is told what became of it."""
    ended = user.password.removeprefix(UNUSABLE_PASSWORD_PREFIX)
    return has_ended(user) and check_password(password, ended)


def is_address_their_own(user: Any) -> bool:
    """A roster's address, or one typed with a slip's password, may be the instructor's."""
    return bool(user.is_email_confirmed) or not user.enrolments.exists()


def may_be_mailed_a_link(user: Any) -> bool:
    """Whether whoever owns the account's address may be let in, by mail or by company sign-in."""
    return is_address_their_own(user) or all_reach(holders_of(user), user)


@contextmanager
def in_turn_with(holders: Collection[Any]) -> Iterator[None]:
    """For checking and using their slip. Or one who leaves meanwhile would not see the password."""
    with ExitStack() as locks:
        for holder_id in sorted(each.pk for each in holders):
            locks.enter_context(exclusively(_SLIPS_OF, holder_id))
        yield


def ending_on_joining(user_ids: Collection[int], school_class: SchoolClass) -> QuerySet[Any]:
    """Those of them whose password would end if they joined the class."""
    held = SlipHolder.objects.filter(user__in=user_ids)
    safe = Q(holder__in=school_class.teachers) | Q(holder__role="admin")
    beyond = Q(pk__in=held.exclude(safe).values("user")) | ~Q(pk__in=held.values("user"))
    return get_user_model().objects.filter(_FROM_A_SLIP, beyond, pk__in=user_ids)


def would_end_on_joining(user: Any, school_class: SchoolClass) -> bool:
    return bool(user.is_password_from_slip) and ending_on_joining([user.pk], school_class).exists()


def end_on_joining(actor: Any, school_class: SchoolClass) -> list[int]:
    """Call it in the transaction that enrols. A few queries, however many have joined."""
    return end_if_untaught(actor, school_class.members, school_class=school_class.name)


def would_end_without(enrolments: QuerySet[Enrolment]) -> QuerySet[Any]:
    """Those whose password ends once these enrolments are no longer taught."""
    return out_of_reach(_with_a_slips_password(enrolments), enrolments)


def _with_a_slips_password(enrolments: QuerySet[Enrolment]) -> QuerySet[Any]:
    return get_user_model().objects.filter(_FROM_A_SLIP, pk__in=enrolments.values("user"))


def why_not_yet(users: QuerySet[Any]) -> str:
    """Empty if their passwords can end now. An exam's clock would run on without them."""
    running = Sitting.objects.filter(finished_at=None, deadline__gt=timezone.now())
    sitters = users.filter(pk__in=running.values("enrolment__user"))
    if not (names := list_text(sitter.name for sitter in sitters)):
        return ""
    words = _(
        "Nothing was changed, because it would sign out someone who is sitting an exam: "
        "%(names)s. Try again when they have finished."
    )
    return words % {"names": names}


def end_if_untaught(actor: Any, enrolments: QuerySet[Enrolment], **details: Any) -> list[int]:
    """Call it in the transaction that may have ended the teaching of these enrolments."""
    return _end(actor, out_of_reach(_with_a_slips_password(enrolments)), **details)


def would_end_on_leaving(teacher: Any, school_class: SchoolClass) -> QuerySet[Any]:
    """Those whose password ends once this teacher is out of the class's team."""
    theirs = _with_a_slips_password(school_class.enrolments.all()).filter(pk__in=held_by(teacher))
    return theirs.none() if teacher.is_staff and teacher.is_active else theirs


def end_on_leaving(actor: Any, teacher: Any, school_class: SchoolClass) -> list[int]:
    """Call it in the transaction that takes them out of the team."""
    with in_turn_with([teacher]):
        ending = would_end_on_leaving(teacher, school_class)
        return _end(actor, ending, school_class=school_class.name)


def resting_on(teacher: Any) -> QuerySet[Any]:
    """Those whose password may end if this instructor or admin leaves."""
    return held_by(teacher).filter(~_NO_PASSWORD if teacher.is_staff else _FROM_A_SLIP)


def admins_who_left() -> int:
    return JournalEntry.objects.filter(action=JournalEntry.Action.ADMIN_LEFT).count()


def end_with_their_role(actor: Any, teacher: Any, *, was_admin: bool) -> list[int]:
    """Call it in the transaction that may have demoted or deactivated them.

    The slips that an admin gave their own trainees become an instructor's.
    """
    with in_turn_with([teacher]):
        if was_admin and not (teacher.is_staff and teacher.is_active):
            journal.log(actor, JournalEntry.Action.ADMIN_LEFT, teacher)
            theirs = held_by(teacher).exclude(_NO_PASSWORD)
            theirs.update(is_password_from_slip=True, is_email_confirmed=False)
        return _end(actor, out_of_reach(held_by(teacher).filter(_FROM_A_SLIP)))


def end_if_out_of_reach(actor: Any, user: Any) -> None:
    """Call it in the transaction that may have changed the role."""
    if _end(actor, out_of_reach(get_user_model().objects.filter(_FROM_A_SLIP, pk=user.pk))):
        user.refresh_from_db(fields=["password"])


def _end(actor: Any, ending: QuerySet[Any], **details: Any) -> list[int]:
    ended = list(ending.values_list("pk", flat=True))
    if ended:
        # Sessions, sockets and links all hang on the stored password, and end when it changes.
        ending.update(password=Concat(Value(UNUSABLE_PASSWORD_PREFIX), "password"))
        journal.log_each(actor, JournalEntry.Action.SLIP_ENDED, ended, **details)
    for user_id in ended:
        check_sockets_of(user_id)
    return ended
