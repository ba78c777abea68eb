"""What an instructor's leaving would do to the trainees who had slips from them."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from .. import slips
from ..links import LIFETIME_DAYS
from ..models import JournalEntry, SchoolClass
from ..rosters.importing import UNACTIVATED, within_reach


@dataclass(frozen=True)
class Leaving:
    """Of the `passwords` that end, the team cannot replace those `for_an_admin`."""

    passwords: int = 0
    for_an_admin: int = 0
    unused_slips: int = 0
    refusal: str = ""

    @property
    def for_the_team(self) -> int:
        return self.passwords - self.for_an_admin


def leaving_of(user: Any, school_class: SchoolClass, newcomer: Any = None) -> Leaving:
    """`newcomer` joins the team as they leave."""
    if user.is_staff and user.is_active:
        return Leaving()
    ending = slips.would_end_on_leaving(user, school_class)
    staying = {*school_class.teachers, *filter(None, [newcomer])} - {user}
    return Leaving(
        ending.count(),
        count_beyond(staying, school_class, ending),
        _unused_slips(user, school_class),
        slips.why_not_yet(ending),
    )


def count_beyond(teachers: Any, school_class: SchoolClass, users: QuerySet[Any]) -> int:
    """How many of the users none of these teachers could give a slip in this class."""
    for teacher in () if school_class.is_archived else teachers:
        reached = within_reach(school_class.members, teacher, also=school_class)
        users = users.exclude(pk__in=reached.values("user"))
    return users.count()


def _unused_slips(user: Any, school_class: SchoolClass) -> int:
    if school_class.is_archived or not (user.is_active and user.can_teach):
        return 0
    since = timezone.now() - timedelta(days=LIFETIME_DAYS)
    sheets = JournalEntry.objects.filter(
        actor=user, action=JournalEntry.Action.SHEET, made_at__gte=since
    )
    printed = {pk for sheet in sheets for pk in sheet.details["slips_for"]}
    waiting = school_class.members.filter(UNACTIVATED).values_list("user", flat=True)
    return len(printed.intersection(waiting))
