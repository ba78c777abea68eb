"""Adds a roster's people to a class. No account that exists is ever changed."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from tables.storage import writing

from ..models import Enrolment, SchoolClass
from .faults import Fault, RosterError, excerpt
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

    @property
    def added(self) -> int:
        return len(self.new) + len(self.joining)


def of_players(enrolments: QuerySet[Enrolment]) -> QuerySet[Enrolment]:
    """The only accounts that an instructor may be given a link into."""
    return enrolments.filter(user__role="player", user__is_active=True)


def plan_import(school_class: SchoolClass, people: list[Person]) -> Plan:
    accounts = _accounts_named(people)
    members = set(school_class.members.values_list("user_id", flat=True))
    taught = Enrolment.objects.filter(school_class__instructor_id=school_class.instructor_id)
    # Someone who has left owns their account: a roster must not bring it back within reach of a
    # reset. One that was never activated is still only the instructor's entry.
    own = of_players(taught.filter(Q(left_at=None) | UNACTIVATED))
    trainees = set(own.values_list("user_id", flat=True))
    plan = Plan([], [], [], [])
    for person in people:
        account = accounts.get(fold(person.username))
        if account is None:
            plan.new.append(person)
        elif account.pk in members:
            plan.present.append((person, account))
        elif account.pk in trainees:
            plan.joining.append((person, account))
        else:
            cause = _(
                "The username “%(username)s” is taken by someone who is not your trainee. Use "
                "another ID or, if it is their account, remove the row and give them the join link."
            )
            plan.refused.append(Fault(cause % {"username": excerpt(person.username)}, person.row))
    return plan


def import_people(school_class: SchoolClass, people: list[Person], language: str) -> Plan:
    """Everyone, or nobody and a RosterError."""
    with writing():
        # The lock makes a second press of the button wait, and then find nothing to do.
        SchoolClass.objects.select_for_update().get(pk=school_class.pk)
        plan = plan_import(school_class, people)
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
