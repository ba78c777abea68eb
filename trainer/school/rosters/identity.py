"""Whether a roster's row and an account are the same person."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext as _

from ..sheets.faults import RowError, excerpt
from .reader import Person
from .values import fold, fold_name


def check_same_person(person: Person, account: Any) -> None:
    """An account with no full name has only a nickname, which proves nothing."""
    if account.full_name and fold_name(account.full_name) != fold_name(person.name):
        cause = _(
            "The ID “%(username)s” belongs to “%(owner)s”, but the file says “%(name)s”. "
            "Correct the ID or the name."
        )
        names = {"username": person.username, "owner": account.full_name, "name": person.name}
        raise RowError(cause % {key: excerpt(text) for key, text in names.items()})


class Namesakes:
    """An instructor's trainees by name, so that nobody gets a second account unnoticed."""

    def __init__(self, accounts: Iterable[Any]) -> None:
        self._usernames: dict[str, dict[str, str]] = {}
        for account in accounts:
            same_name = self._usernames.setdefault(fold_name(account.name), {})
            same_name[_without_zeros(account.username)] = account.username

    def checked(self, person: Person) -> str:
        """The username of a trainee with this new person's name, if there is one."""
        same_name = self._usernames.get(fold_name(person.name), {})
        if existing := same_name.get(_without_zeros(person.username)):
            cause = _(
                "“%(name)s” already has the ID “%(existing)s”, and “%(username)s” differs only in "
                "leading zeros, which Excel drops. Format the column as text and correct the ID."
            )
            names = {"name": person.name, "existing": existing, "username": person.username}
            raise RowError(cause % {key: excerpt(text) for key, text in names.items()})
        return next(iter(same_name.values()), "")


def _without_zeros(username: str) -> str:
    return fold(username).lstrip("0")
