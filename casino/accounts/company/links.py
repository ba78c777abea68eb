"""Making, using and ending the link between an account and a company account.

Each holds the lock under which roles change, so no session begins unseen beside a promotion.
"""

from django.contrib.auth import login
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _

from casino.accounts.models import CompanyLink, TypedBy, User
from casino.sessions import end_sessions_of
from tables.lib.locks import exclusively
from trainer.school import journal
from trainer.school.models import JournalEntry

from .finding import find
from .identity import Identity

NAMES_TYPED_BY = ["username_typed_by", "email_typed_by"]


class RefusedError(Exception):
    """Its words are for the person, and say what to do."""


def sign_in(request: HttpRequest, identity: Identity) -> list[str]:
    """Gives what the person should be told. Raises RefusedError or NotFoundError."""
    with exclusively("admins"):
        if link := _link_of(identity):
            _check_is_open(link.user)
            _let_in(request, link.user)
            return []
        user, typed_by = find(identity)
        return _link(request, user, identity, rests_on_a_roster=typed_by == TypedBy.ROSTER)


def link_by_password(request: HttpRequest, identity: Identity, proven: User) -> list[str]:
    with exclusively("admins"):
        user = User.objects.filter(pk=proven.pk, password=proven.password).first()
        if user is None or _link_of(identity):
            raise RefusedError(_("That sign-in is out of date. Try again."))
        if user.is_password_from_slip:
            raise RefusedError(
                _(
                    "That password goes back to an instructor’s slip, so it cannot link a company "
                    "account. Sign in with it for now, and ask an admin to allow company sign-in."
                )
            )
        return _link(request, user, identity, rests_on_a_roster=False)


def unlink(actor: User, users: list[User]) -> int:
    """How many were linked, and are now signed out.

    Their names stop counting, or the next sign-in would link them again.
    """
    with exclusively("admins"):
        links = list(CompanyLink.objects.filter(user__in=users).select_related("user"))
        for link in links:
            action = JournalEntry.Action.COMPANY_UNLINKED
            journal.log(actor, action, link.user, company_account=link.name)
            link.delete()
        linked = [link.user_id for link in links]
        User.objects.filter(pk__in=linked).update(**dict.fromkeys(NAMES_TYPED_BY, TypedBy.OWNER))
        end_sessions_of(linked)
    return len(linked)


def unconfirmed_link_of(user: User) -> CompanyLink | None:
    """An instructor may have put their own ID or address on the roster, so the owner is told."""
    return CompanyLink.objects.filter(user=user, rests_on_a_roster=True).first()


def allow(actor: User, user: User) -> None:
    """An admin vouches for the username and the address."""
    user.username_typed_by = user.email_typed_by = TypedBy.ADMIN
    user.save(update_fields=NAMES_TYPED_BY)
    journal.log(actor, JournalEntry.Action.COMPANY_ALLOWED, user)


def _link_of(identity: Identity) -> CompanyLink | None:
    return CompanyLink.objects.filter(issuer=identity.issuer, subject=identity.subject).first()


def _check_is_open(user: User) -> None:
    if not user.is_active:
        raise RefusedError(
            _("Your account here is deactivated. If it should not be, ask an admin.")
        )
    if user.is_staff:
        raise RefusedError(_("An admin cannot use company sign-in. Sign in with your password."))


def _link(
    request: HttpRequest, user: User, identity: Identity, *, rests_on_a_roster: bool
) -> list[str]:
    # In turn with a slip that is being used on this account.
    with exclusively("activation", user.pk):
        user.refresh_from_db()
        _check_is_open(user)
        if CompanyLink.objects.filter(user=user).exists():
            raise RefusedError(
                _(
                    "Your account here is linked to a different company account. Sign in with "
                    "that one, or ask an admin to unlink it."
                )
            )
        CompanyLink.objects.create(
            user=user,
            issuer=identity.issuer,
            subject=identity.subject,
            name=identity.name,
            rests_on_a_roster=rests_on_a_roster,
        )
        journal.log(user, JournalEntry.Action.COMPANY_LINKED, user, company_account=identity.name)
        if user.last_login is None:
            # The roster could only guess it.
            user.language = request.LANGUAGE_CODE
            user.save(update_fields=["language"])
        _let_in(request, user)
        with translation.override(user.language):
            told = _("Your company account is now linked to %(name)s (%(username)s).")
        return [told % {"name": user.name, "username": user.username}]


def _let_in(request: HttpRequest, user: User) -> None:
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    # Now, so that an unlinking that comes next finds it.
    request.session.save()
