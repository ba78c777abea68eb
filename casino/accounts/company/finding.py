"""Which account is a company account's, when no link says so yet.

A name counts only if someone other than the account's owner typed it, or anyone could sign up
under a colleague's and wait for them.
"""

from typing import Literal, NamedTuple

from casino.accounts.models import TypedBy, User
from casino.accounts.names import fold_username
from trainer.school import slips

from .identity import Identity


class NotFoundError(Exception):
    """The person may still prove an account with its password. That page words the reason."""

    def __init__(self, reason: Literal["several", "unverified", "unknown"]) -> None:
        self.reason = reason


class Found(NamedTuple):
    user: User
    typed_by: str


def find(identity: Identity) -> Found:
    """An admin's account is found whoever named it, so that its refusal can say why."""
    holders = _holders_of(identity.verified_email)
    named = User.objects.filter(folded_username=fold_username(identity.staff_id)).first()
    if named and (named.is_staff or _is_believed(named, named.username_typed_by)):
        # A roster could otherwise give a trainee's account to a member of staff.
        if any(each != named and not each.is_only_a_player for each in holders):
            raise NotFoundError("several")
        return Found(named, named.username_typed_by)
    if len(holders) > 1:
        raise NotFoundError("several")
    if holders and (holders[0].is_staff or _is_address_believed(holders[0])):
        return Found(holders[0], holders[0].email_typed_by)
    raise NotFoundError("unverified" if identity.has_unverified_email else "unknown")


def _holders_of(address: str) -> list[User]:
    # Outside ASCII, different addresses can be the same but for case.
    if not address or not address.isascii():
        return []
    return [user for user in User.objects.filter(email__iexact=address) if user.email.isascii()]


def _is_believed(user: User, typed_by: str) -> bool:
    return typed_by == TypedBy.ADMIN or (typed_by == TypedBy.ROSTER and user.is_only_a_player)


def _is_address_believed(user: User) -> bool:
    if not _is_believed(user, user.email_typed_by):
        return False
    if user.email_typed_by == TypedBy.ADMIN or slips.is_address_their_own(user):
        return True
    # A roster's may be the instructor's. It opens only what their slip could, and never beside
    # a password that its owner would go on using unawares.
    has_own_password = user.has_usable_password() and not user.is_password_from_slip
    return not has_own_password and slips.may_be_mailed_a_link(user)
