"""Adding people from the register to a running class."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from tables.lib.locks import exclusively
from tables.lib.storage import let_others_write

from .. import journal, slips
from ..briefings.arrivals import brief_arrivals
from ..models import Enrolment, JournalEntry, SchoolClass
from ..rosters.importing import UNACTIVATED, of_players
from .people import Staff

# So that a large staff does not hold the write lock for long.
PEOPLE_AT_A_TIME = 100


class CannotDoError(Exception):
    """Its message is for the instructor."""


@dataclass
class Placing:
    """Where each of the chosen stands to a class. `left_out` has them by the reason."""

    members: list[Any] = field(default_factory=list)
    joining: list[Any] = field(default_factory=list)
    left_out: dict[str, list[Any]] = field(default_factory=dict)

    @property
    def placed(self) -> list[Any]:
        return [*self.members, *self.joining]


def placing(
    staff: Staff, school_class: SchoolClass, ids: Collection[int], *, to_recertify: bool = False
) -> Placing:
    """Anyone who is not an active person of this register is ignored."""
    members = set(school_class.members.filter(user__in=ids).values_list("user", flat=True))
    # As with a roster: whoever was removed owns their account, and a class would put it within
    # reach of a password link again.
    kept = of_players(staff.enrolments.filter(Q(left_at=None) | UNACTIVATED, user__in=ids))
    addable = set(kept.values_list("user", flat=True))
    again = staff.recertifications.filter(enrolment__user__in=ids if to_recertify else ())
    recertifying = set(again.values_list("enrolment__user", flat=True))
    team, found = [*school_class.instructors, *school_class.assessors.all()], Placing()
    for person in staff.people().filter(pk__in=ids).order_by("sort_key"):
        if person.pk in recertifying:
            why = _("Recertifying already")
        elif person.pk in members:
            found.members.append(person)
            continue
        elif person in team or person.reads_every_record:
            why = _("Their role keeps them from joining this class")
        elif person.pk in addable or staff.viewer.is_staff:
            found.joining.append(person)
            continue
        else:
            why = _("Only the class’s join link, or an admin, can add them")
        found.left_out.setdefault(why, []).append(person)
    return found


def batches_of(ids: Collection[int]) -> Iterator[list[int]]:
    """If the work is cut off, doing it again does the rest."""
    listed = sorted(ids)
    for start in range(0, len(listed), PEOPLE_AT_A_TIME):
        if start:
            let_others_write()
        yield listed[start : start + PEOPLE_AT_A_TIME]


@contextmanager
def taking_in(school_class: SchoolClass, batch: list[int]) -> Iterator[None]:
    """One batch's transaction, after which newcomers get their briefings. Raises CannotDoError."""
    with ExitStack() as locks:
        locks.enter_context(exclusively("register"))
        for user_id in batch:
            # In turn with a slip that is being used on this account.
            locks.enter_context(exclusively("activation", user_id))
        locks.enter_context(exclusively("class", school_class.pk))
        school_class.refresh_from_db(fields=["is_archived"])
        if school_class.is_archived:
            raise CannotDoError(_("Nothing was changed. Reopen the class first."))
        yield
    brief_arrivals(school_class)


def enrol(actor: Any, school_class: SchoolClass, people: list[Any]) -> None:
    """Inside `taking_in`."""
    if not people:
        return
    Enrolment.objects.bulk_create(
        [
            Enrolment(school_class=school_class, user=each, joined_at=timezone.now())
            for each in people
        ],
        update_conflicts=True,
        unique_fields=["school_class", "user"],
        update_fields=["left_at", "joined_at"],
    )
    ids = [each.pk for each in people]
    journal.log_each(actor, JournalEntry.Action.ENROLLED, ids, school_class=school_class.name)
    slips.end_on_joining(actor, school_class)


def add_to_class(actor: Any, school_class: SchoolClass, ids: Collection[int]) -> int:
    """How many were added. Raises CannotDoError."""
    staff, added = Staff(actor), 0
    for batch in batches_of(ids):
        with taking_in(school_class, batch):
            joining = placing(staff, school_class, batch).joining
            enrol(actor, school_class, joining)
        added += len(joining)
    return added
