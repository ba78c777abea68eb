"""Adds a roster's people to a class. No account that exists is ever changed."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import IntegrityError
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from tables.locks import in_turn
from tables.reserved_names import passes_for_the_dealer

from ..models import Enrolment, SchoolClass
from .faults import Fault, RosterError, RowError, excerpt
from .identity import Namesakes, check_same_person
from .reader import Person
from .values import fold

LONGEST_DISPLAY_NAME = 20
# Below the number of values that SQLite takes in one statement.
_LOOKUP_SIZE = 900

# An enrolment whose account a roster made, and which nobody has used yet.
UNACTIVATED = Q(user__password__startswith=UNUSABLE_PASSWORD_PREFIX, user__last_login=None)


@dataclass(frozen=True)
class Plan:
    new: list[Person]
    # These two pair a row with the account that it names.
    joining: list[tuple[Person, Any]]
    present: list[tuple[Person, Any]]
    refused: list[Fault]
    # By row, the username of a trainee who has the same name as a new person.
    namesakes: dict[int, str]

    @property
    def new_with_namesakes(self) -> list[tuple[Person, str]]:
        return [(person, self.namesakes.get(person.row, "")) for person in self.new]

    @property
    def added(self) -> int:
        return len(self.new) + len(self.joining)


def of_players(enrolments: QuerySet[Enrolment]) -> QuerySet[Enrolment]:
    """The only accounts that anyone may be given a link into."""
    return enrolments.filter(user__role="player", user__is_active=True)


def within_reach(enrolments: QuerySet[Enrolment], teacher: Any) -> QuerySet[Enrolment]:
    """Those whose password this teacher may be given a link to set.

    The link signs its holder in, and an account shows its records from every class, past or
    present. So one that another instructor has ever taught is left to an admin.
    """
    players = of_players(enrolments)
    if teacher.is_staff:
        return players
    elsewhere = Enrolment.objects.exclude(school_class__instructor_id=teacher.pk)
    return players.exclude(user_id__in=elsewhere.values("user_id"))


def plan_import(school_class: SchoolClass, people: list[Person], teacher: Any) -> Plan:
    accounts = _accounts_named(people)
    members = _user_ids(school_class.members)
    taught = Enrolment.objects.filter(school_class__instructor_id=school_class.instructor_id)
    # Someone who has left owns their account: a roster must not bring it back within reach of a
    # reset. One that was never activated is still only the instructor's entry.
    trainees = _user_ids(of_players(taught.filter(Q(left_at=None) | UNACTIVATED)))
    unused = taught.filter(UNACTIVATED)
    for_an_admin = _user_ids(of_players(unused)) - _user_ids(within_reach(unused, teacher))
    namesakes = Namesakes(get_user_model().objects.filter(pk__in=taught.values("user_id")))
    plan = Plan([], [], [], [], {})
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
            plan.refused.append(Fault(str(error), person.row))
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
) -> Plan:
    """Everyone, or nobody and a RosterError."""
    try:
        return _import(school_class, people, language, teacher)
    except IntegrityError:
        # Somebody signed up with one of the usernames meanwhile. A new plan names the row.
        return _import(school_class, people, language, teacher)


def _import(school_class: SchoolClass, people: list[Person], language: str, teacher: Any) -> Plan:
    # One roster at a time, since two classes may name the same new person. A second press of the
    # button waits, and then finds nothing to do.
    with in_turn("rosters"):
        plan = plan_import(school_class, people, teacher)
        if plan.refused:
            raise RosterError(*plan.refused)
        created = [_create_account(person, language) for person in plan.new]
        Enrolment.objects.bulk_create(
            Enrolment(school_class=school_class, user=account) for account in created
        )
        for _person, account in plan.joining:
            Enrolment.objects.update_or_create(
                school_class=school_class, user=account, defaults={"left_at": None}
            )
    return plan


def display_name_for(name: str) -> str:
    """As many whole words as fit."""
    if len(name) <= LONGEST_DISPLAY_NAME:
        return name
    words = name[: LONGEST_DISPLAY_NAME + 1].rpartition(" ")[0].rstrip(",")
    return words or name[:LONGEST_DISPLAY_NAME]


def _accounts_named(people: list[Person]) -> dict[str, Any]:
    accounts = {}
    usernames = (fold(person.username) for person in people)
    while some := list(islice(usernames, _LOOKUP_SIZE)):
        for account in get_user_model().objects.filter(folded_username__in=some):
            accounts[account.folded_username] = account
    return accounts


def _create_account(person: Person, language: str) -> Any:
    # With no password, it gets an unusable one and nothing is hashed.
    return get_user_model().objects.create_user(
        person.username,
        display_name=display_name_for(person.name),
        full_name=person.name,
        email=person.email,
        language=language,
    )
