"""Ends the access that an instructor may have gained with a trainee's slip.

Nobody can tell who used a slip, nor who changed the password or the email address afterwards. So
the instructor may be able to sign in until a password is set by a way that was closed to them.
That must end before the account holds what is not theirs: another's class, a higher role, or
practice after their teaching is over.
"""

from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, check_password
from django.db.models import Exists, Max, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Concat
from django.utils import timezone
from django.utils.translation import gettext as _

from tables.live.sockets.broadcast import check_sockets_of
from tables.wording.sentences import list_text

from . import journal
from .models import Enrolment, JournalEntry, SchoolClass, Sitting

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
    """Members of a running class, under someone who still teaches."""
    running = Q(school_class__is_archived=False, school_class__instructor__is_active=True)
    members = Enrolment.objects.filter(running, left_at=None)
    return members.exclude(school_class__instructor__role="player")


def is_taught(user: Any) -> bool:
    return _taught().filter(user=user).exists()


def is_no_longer_taught(user: Any) -> bool:
    return user.enrolments.exists() and not is_taught(user)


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


def would_end_without(enrolments: QuerySet[Enrolment]) -> QuerySet[Any]:
    """Those whose password ends once these enrolments are no longer taught."""
    elsewhere = _taught().filter(user=OuterRef("pk")).exclude(pk__in=enrolments)
    users = get_user_model().objects.filter(pk__in=enrolments.values("user"))
    return users.filter(is_password_from_slip=True).exclude(_NO_PASSWORD).exclude(Exists(elsewhere))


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
    return _end(actor, would_end_without(enrolments.exclude(pk__in=_taught())), **details)


def _pupils_of(teacher: Any) -> QuerySet[Enrolment]:
    return Enrolment.objects.filter(school_class__instructor=teacher)


def _let_in_by_an_admin(teacher: Any) -> QuerySet[Any]:
    """The teacher's trainees who last set their password with an admin's link."""
    used = JournalEntry.objects.filter(action=JournalEntry.Action.ACTIVATION)
    used = used.filter(subject__in=_pupils_of(teacher).values("user"))
    latest = used.values("subject").annotate(last=Max("pk")).values("last")
    by_an_admin = used.filter(pk__in=latest, details__link="admin").values("subject")
    return get_user_model().objects.filter(pk__in=by_an_admin).exclude(_NO_PASSWORD)


def resting_on(teacher: Any) -> QuerySet[Any]:
    """Those whose password may end if this instructor or admin leaves."""
    users = would_end_without(_pupils_of(teacher))
    return users | _let_in_by_an_admin(teacher) if teacher.is_staff else users


def admins_who_left() -> int:
    return JournalEntry.objects.filter(action=JournalEntry.Action.ADMIN_LEFT).count()


def end_with_their_role(actor: Any, teacher: Any, *, was_admin: bool) -> list[int]:
    """Call it in the transaction that may have demoted or deactivated them.

    The slips of an admin's own classes become an instructor's.
    """
    ended = []
    if was_admin and not (teacher.is_staff and teacher.is_active):
        journal.log(actor, JournalEntry.Action.ADMIN_LEFT, teacher)
        theirs = _let_in_by_an_admin(teacher)
        theirs.update(is_password_from_slip=True, is_email_confirmed=False)
        elsewhere = Enrolment.objects.exclude(school_class__instructor=teacher).values("user")
        ended = _end(actor, theirs.filter(~Q(role="player") | Q(pk__in=elsewhere)))
    return ended + end_if_untaught(actor, _pupils_of(teacher))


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
