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
from .slip_holders import all_reach, holders_of, leads_of

LIFETIME_DAYS = timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT).days


class Source(StrEnum):
    """Who was shown a link. It is signed, so that one kind cannot pass for another."""

    INSTRUCTOR = "instructor"
    ADMIN = "admin"
    MAIL = "mail"


class Link(NamedTuple):
    """`issuer` printed it. One from an admin who does not teach the user names nobody."""

    user: Any
    source: Source
    issuer: Any = None

    @property
    def holders(self) -> list[Any]:
        """The teachers who may have it."""
        if self.issuer:
            return [self.issuer]
        if self.source is Source.INSTRUCTOR:
            return leads_of(self.user)
        is_in_doubt = self.source is Source.MAIL and not slips.is_address_their_own(self.user)
        return holders_of(self.user) if is_in_doubt else []

    @property
    def may_be_with_an_instructor(self) -> bool:
        return any(not holder.is_staff for holder in self.holders)

    @property
    def asks_for_the_address(self) -> bool:
        """An address that another teacher left in the account would let them back in by mail."""
        user = self.user
        if self.source is Source.MAIL or not user.email or slips.is_address_their_own(user):
            return False
        return not (self.may_be_with_an_instructor and {*holders_of(user)} <= {*self.holders})

    @property
    def has_lapsed(self) -> bool:
        """A link that an instructor kept would show them what is no longer theirs."""
        return self.source is not Source.ADMIN and not all_reach(self.holders, self.user)


class _Tokens(PasswordResetTokenGenerator):
    def __init__(self, source: Source, issuer_id: int | None) -> None:
        super().__init__()
        self.issuer_id = issuer_id
        suffix = "" if source is Source.INSTRUCTOR else f".{source}"
        self.key_salt = f"cutcard.activation{suffix}"
        # An admin's link need not say who printed it, so each one who leaves ends them all.
        if source is Source.ADMIN and (departures := slips.admins_who_left()):
            self.key_salt += f".{departures}"

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        # Whoever was given a trainee's link must not come by an instructor's account with it.
        value = f"{super()._make_hash_value(user, timestamp)}:{user.role}"
        if self.issuer_id:
            return f"{value}:by {self.issuer_id}"
        # Nor by the records of another instructor, whose class the trainee joins afterwards.
        leads = set(user.enrolments.values_list("school_class__instructor", flat=True))
        return f"{value}:{sorted(leads)}" if len(leads) > 1 else value


def activation_path(
    user: Any, source: Source = Source.INSTRUCTOR, issuer_id: int | None = None
) -> str:
    """A link that sets the user's password. It ends when that changes, or when they sign in."""
    named = "_".join(int_to_base36(each) for each in (user.pk, issuer_id) if each)
    token = f"{named}-{_Tokens(source, issuer_id).make_token(user)}"
    # In the query, which Django leaves out when it logs a request.
    return f"{reverse('accounts:activate')}?token={token}"


def live_link(token: str) -> Link | None:
    named, _dash, signed = token.partition("-")
    number, _bar, by = named.partition("_")
    try:
        user_id, issuer_id = base36_to_int(number), base36_to_int(by) if by else None
    except ValueError:
        return None
    users = get_user_model().objects
    user = users.filter(pk=user_id, is_active=True).first()
    signers = (each for each in Source if _Tokens(each, issuer_id).check_token(user, signed))
    if (source := next(signers, None)) is None:
        return None
    link = Link(user, source, users.get(pk=issuer_id) if issuer_id else None)
    return None if link.has_lapsed else link
