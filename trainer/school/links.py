"""Single-use links that set an account's password."""

from datetime import timedelta
from enum import StrEnum
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.auth import get_user_model
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.urls import reverse
from django.utils.http import base36_to_int, int_to_base36

from . import slips

LIFETIME_DAYS = timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT).days


class Source(StrEnum):
    """Who was shown a link. It is signed, so that one kind cannot pass for another."""

    INSTRUCTOR = "instructor"
    ADMIN = "admin"
    MAIL = "mail"


class Link(NamedTuple):
    user: Any
    source: Source

    @property
    def may_be_with_an_instructor(self) -> bool:
        is_private = self.source is Source.ADMIN or (
            self.source is Source.MAIL and slips.is_address_their_own(self.user)
        )
        return not is_private and slips.is_in_one_instructors_hands(self.user)

    @property
    def has_lapsed(self) -> bool:
        """A link that an instructor kept would show them the practice done since they taught."""
        if self.source is Source.INSTRUCTOR:
            return slips.is_no_longer_taught(self.user)
        return self.source is Source.MAIL and not slips.may_be_mailed_a_link(self.user)


class _Tokens(PasswordResetTokenGenerator):
    def __init__(self, source: Source) -> None:
        super().__init__()
        suffix = "" if source is Source.INSTRUCTOR else f".{source}"
        self.key_salt = f"cutcard.activation{suffix}"
        # Nobody can tell which admin printed a link, so each one who leaves ends them all.
        if source is Source.ADMIN and (departures := slips.admins_who_left()):
            self.key_salt += f".{departures}"

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        # Whoever was given a trainee's link must not come by an instructor's account with it.
        value = f"{super()._make_hash_value(user, timestamp)}:{user.role}"
        # Nor by the records of another instructor, whose class the trainee joins afterwards.
        instructors = slips.instructor_ids(user)
        return f"{value}:{sorted(instructors)}" if len(instructors) > 1 else value


def activation_path(user: Any, source: Source = Source.INSTRUCTOR) -> str:
    """A link that sets the user's password. It ends when that changes, or when they sign in."""
    token = f"{int_to_base36(user.pk)}-{_Tokens(source).make_token(user)}"
    # In the query, which Django leaves out when it logs a request.
    return f"{reverse('accounts:activate')}?token={token}"


def live_link(token: str) -> Link | None:
    number, _dash, signed = token.partition("-")
    try:
        user = get_user_model().objects.filter(pk=base36_to_int(number), is_active=True).first()
    except ValueError:
        return None
    source = next((each for each in Source if _Tokens(each).check_token(user, signed)), None)
    link = Link(user, source) if source else None
    return link if link and not link.has_lapsed else None
