"""Adds a roster's people to a class. No account that exists is ever changed."""

from dataclasses import dataclass
from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import IntegrityError
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from tables.lib.locks import exclusively
from tables.lib.reserved_names import passes_for_the_dealer
from tables.lib.storage import let_others_write

from .. import slips
from ..briefings.arrivals import brief_arrivals
from ..models import Enrolment, SchoolClass, in_the_team
from ..sheets.faults import RowError, RowRefusal, SheetError, excerpt
from ..slip_holders import keep_holders
from .identity import Namesakes, check_same_person
from .reader import Person
from .values import fold

LONGEST_DISPLAY_NAME = 20
BATCH_SIZE = 250

# An enrolment whose account a roster made, and which nobody has used yet.
UNACTIVATED = Q(user__password__startswith=UNUSABLE_PASSWORD_PREFIX, user__last_login=None)


class StoppedError(SheetError):
    """A row could no longer be imported when its turn came."""

    def __init__(self, added: int, *faults: RowRefusal) -> None:
        super().__init__(*faults)
        self.added = added


@dataclass(frozen=True)
class Import:
    new: list[Person]
    # These two pair a row with the account that it names.
    joining: list[tuple[Person, Any]]
    present: list[tuple[Person, Any]]
    refused: list[RowRefusal]
    # By row, the username of a trainee who has the same name as a new person.
    namesakes: dict[int, str]
    # Those joining whose password goes back to the slip of someone outside this class's team.
    signed_out: list[Any]

    @property
    def new_with_namesakes(self) -> list[tuple[Person, str]]:
        return [(person, self.namesakes.get(person.row, "")) for person in self.new]

    @property
    def added(self) -> int:
        return len(self.new) + len(self.joining)


def of_players(enrolments: QuerySet[Enrolment]) -> QuerySet[Enrolment]:
    """The only accounts that anyone may be given a link into."""
    return enrolments.filter(user__role="player", user__is_active=True)


def within_reach(
    enrolments: QuerySet[Enrolment], teacher: Any, also: SchoolClass | None = None
) -> QuerySet[Enrolment]:
    """Those whose password this teacher may be given a link to set, once they `also` teach a class.

    The link signs its holder in, and an account shows its records from every class, past or
    present. So one that was ever in a class whose team they are not in is left to an admin,
    as is one that is linked to a company account.
    """
    players = of_players(enrolments)
    if teacher.is_staff:
        return players
    theirs = SchoolClass.objects.filter(in_the_team(teacher.pk) | Q(pk=also.pk if also else None))
    elsewhere = Enrolment.objects.exclude(school_class__in=theirs)
    return players.filter(user__company_link=None).exclude(user_id__in=elsewhere.values("user_id"))


def _acting_for(school_class: SchoolClass, teacher: Any) -> Any:
    """An admin who is not in the team imports for its lead, whose file it may be."""
    return teacher if teacher in school_class.instructors else school_class.instructor


def plan_import(
    school_class: SchoolClass, people: list[Person], teacher: Any, *, is_locked: bool = False
) -> Import:
    """Under the write lock it reads only these people's accounts, and so finds no namesakes."""
    users, usernames = get_user_model().objects, [fold(person.username) for person in people]
    accounts = users.in_bulk(usernames, field_name="folded_username")
    theirs = SchoolClass.objects.filter(in_the_team(_acting_for(school_class, teacher).pk))
    taught = Enrolment.objects.filter(school_class__in=theirs)
    if is_locked:
        taught = taught.filter(user__in=accounts.values())
    known = users.none() if is_locked else users.filter(pk__in=taught.values("user_id"))
    # Whoever has a row of their own is somebody else, as when half of the file is imported already.
    namesakes = Namesakes(each for each in known if each.folded_username not in accounts)
    members = _user_ids(taught.filter(school_class=school_class, left_at=None))
    # Someone who has left owns their account: a roster must not bring it back within reach of a
    # reset. One that was never activated is still only the instructor's entry.
    trainees = _user_ids(of_players(taught.filter(Q(left_at=None) | UNACTIVATED)))
    unused = taught.filter(UNACTIVATED)
    for_an_admin = _user_ids(of_players(unused)) - _user_ids(within_reach(unused, teacher))
    plan = Import([], [], [], [], {}, [])
    for person in people:
        account = accounts.get(fold(person.username))
        try:
            if account is None:
                _check_display_name(person)
                if namesake := namesakes.checked(person):
                    plan.namesakes[person.row] = namesake
                plan.new.append(person)
            elif account.pk in members:
                check_same_person(person, account)
                plan.present.append((person, account))
            elif account.pk in trainees and account.pk not in for_an_admin:
                check_same_person(person, account)
                plan.joining.append((person, account))
            else:
                raise _out_of_reach(person, is_for_an_admin=account.pk in for_an_admin)
        except RowError as error:
            plan.refused.append(RowRefusal(str(error), person.row))
    if plan.joining:
        ending = slips.ending_on_joining([each.pk for _row, each in plan.joining], school_class)
        plan.signed_out.extend(ending)
        if refusal := slips.why_not_yet(ending):
            plan.refused.append(RowRefusal(refusal))
    return plan


def _check_display_name(person: Person) -> None:
    if passes_for_the_dealer(display_name_for(person.name)):
        raise RowError(_("“%(value)s” is not a person’s name.") % {"value": excerpt(person.name)})


def _user_ids(enrolments: QuerySet[Enrolment]) -> set[int]:
    return set(enrolments.values_list("user_id", flat=True))


def _out_of_reach(person: Person, *, is_for_an_admin: bool) -> RowError:
    if is_for_an_admin:
        cause = _(
            "The account “%(username)s” is not activated, and is or was in another instructor’s "
            "class. Remove the row, or ask an admin to import the roster."
        )
    else:
        cause = _(
            "The username “%(username)s” is taken by someone who is not your trainee. Use "
            "another ID or, if it is their account, remove the row and give them the join link."
        )
    return RowError(cause % {"username": excerpt(person.username)})


def import_people(
    school_class: SchoolClass, people: list[Person], language: str, teacher: Any
) -> int:
    """How many were added. Any row that is refused beforehand raises SheetError, and adds nobody.

    Each batch is a transaction, so an import that is cut off leaves only whole trainees, and a
    second one adds the rest.
    """
    plan = plan_import(school_class, people, teacher)
    if plan.refused:
        raise SheetError(*plan.refused)
    waiting, added = [*plan.new, *(person for person, _account in plan.joining)], 0
    for start in range(0, len(waiting), BATCH_SIZE):
        if start:
            let_others_write()
        batch = waiting[start : start + BATCH_SIZE]
        try:
            try:
                added += _import(school_class, batch, language, teacher)
            except IntegrityError:
                # Somebody signed up with one of the usernames meanwhile. A new plan names the row.
                added += _import(school_class, batch, language, teacher)
        except SheetError as error:
            raise StoppedError(added, *error.faults) from error
    brief_arrivals(school_class)
    return added


def _import(school_class: SchoolClass, batch: list[Person], language: str, teacher: Any) -> int:
    unsaved = {person.row: _unsaved_account(person, language) for person in batch}
    # One batch at a time, since two classes may name the same new person. A second press of the
    # button waits, and then finds nothing to do.
    with exclusively("rosters"):
        plan = plan_import(school_class, batch, teacher, is_locked=True)
        if plan.refused:
            raise SheetError(*plan.refused)
        created = [unsaved[person.row] for person in plan.new]
        get_user_model().objects.save_new(created)
        addressed = [account for account in created if account.email]
        keep_holders(addressed, [_acting_for(school_class, teacher)])
        accounts = [*created, *(account for _person, account in plan.joining)]
        Enrolment.objects.bulk_create(
            [Enrolment(school_class=school_class, user=account) for account in accounts],
            update_conflicts=True,
            unique_fields=["school_class", "user"],
            update_fields=["left_at"],
        )
        if plan.joining:
            slips.end_on_joining(teacher, school_class)
    return plan.added


def display_name_for(name: str) -> str:
    """As many whole words as fit."""
    if len(name) <= LONGEST_DISPLAY_NAME:
        return name
    words = name[: LONGEST_DISPLAY_NAME + 1].rpartition(" ")[0].rstrip(",")
    return words or name[:LONGEST_DISPLAY_NAME]


def _unsaved_account(person: Person, language: str) -> Any:
    # With no password, it gets an unusable one and nothing is hashed.
    return get_user_model().objects.unsaved(
        person.username,
        display_name=display_name_for(person.name),
        full_name=person.name,
        reading=person.reading,
        email=person.email,
        language=language,
    )
