"""Taking a leaver's identity out of what is linked to their account.

Their chips and results stay, under a number. Nothing is searched for here: see `mentions`.
"""

import secrets
from typing import Any

from django.db.models import Model

from casino.accounts.admin_forms import is_last_admin
from casino.accounts.models import CompanyLink, ResetMail, Role, User
from casino.accounts.names import fold_username
from casino.accounts.throttle import unlock
from casino.sessions import end_sessions_of
from tables.lib.locks import exclusively
from tables.lib.storage import let_others_write
from tables.models import Round, Table
from tables.wallets.models import Transfer
from trainer.school import journal, slips
from trainer.school.models import Allowance, Certificate, JournalEntry, SignOff
from trainer.school.models.classes import new_token

from .mentions import alias_of
from .places import certificates_resting_on, history_of, history_of_tables, unguarded


class LastAdminError(Exception):
    pass


def is_anonymised(user: User) -> bool:
    logged = JournalEntry.objects.filter(subject=user, action=JournalEntry.Action.ANONYMISATION)
    return logged.exists()


def anonymise(actor: User, *users: User) -> list[int]:
    """Each in a transaction of their own, so that other writers are not kept waiting.

    Gives the trainees whose passwords ended with them.
    """
    ended = []
    for place, user in enumerate(users):
        if place:
            let_others_write()
        ended += _anonymise(actor, user)
    # They sign nobody in any more, so no lock is held.
    end_sessions_of([user.pk for user in users])
    return ended


def _anonymise(actor: User, user: User) -> list[int]:
    with exclusively("admins"), exclusively("records of a user", user.pk):
        user.refresh_from_db()
        if is_last_admin(user):
            raise LastAdminError
        if is_anonymised(user):
            return []
        alias, was_admin = alias_of(user), user.is_staff and user.is_active
        _clear_their_records(user, alias)
        _clear_their_tables(user, alias)
        _clear_their_signatures(user, alias)
        _clear_account(user, alias)
        journal.log(actor, JournalEntry.Action.ANONYMISATION, user)
        return slips.end_with_their_role(actor, user, was_admin=was_admin)


def _clear_their_records(user: User, alias: str) -> None:
    history_of(User.objects.filter(pk=user.pk)).update(object_repr=alias)
    adjustments = unguarded(Transfer).filter(kind=Transfer.Kind.ADJUSTMENT)
    adjustments.filter(entries__wallet__user=user).update(note="")
    SignOff.objects.filter(enrolment__user=user).update(remarks="")
    Allowance.objects.filter(enrolment__user=user).update(reason="")
    for certificate in Certificate.objects.filter(enrolment__user=user):
        _rewrite(certificate, statement={}, token=new_token(), revoked_because="")
    for entry in JournalEntry.objects.filter(subject=user).exclude(action=JournalEntry.Action.ROLE):
        kept = {key: value for key, value in entry.details.items() if isinstance(value, int)}
        _rewrite(entry, details=kept)
    for enrolment in user.enrolments.select_related("school_class"):
        enrolment.leave()


def _clear_their_tables(user: User, alias: str) -> None:
    """A private table is usually named after its host, and every transfer at it quotes that."""
    hosted = Table.objects.filter(host=user)
    rounds = Round.objects.filter(table__in=hosted).values("pk")
    unguarded(Transfer).filter(round_number__in=rounds).update(note=alias)
    history_of_tables([user]).update(object_repr=alias)
    hosted.update(name=alias)


def _clear_their_signatures(user: User, alias: str) -> None:
    assessed = SignOff.objects.filter(assessor_account=user)
    assessed.update(assessor=alias)
    for key, signed in [
        ("assessor", certificates_resting_on(assessed)),
        ("issuer", Certificate.objects.filter(issued_by=user)),
    ]:
        for certificate in signed.select_for_update():
            if key in certificate.statement:
                _rewrite(certificate, statement=certificate.statement | {key: alias})


def _rewrite(row: Model, **values: Any) -> None:
    unguarded(type(row)).filter(pk=row.pk).update(**values)


def _clear_account(user: User, alias: str) -> None:
    unlock(user)
    if user.email:
        # People type their address where the username goes.
        unlock(User(folded_username=fold_username(user.email)))
    ResetMail.objects.filter(user=user).delete()
    CompanyLink.objects.filter(user=user).delete()
    user.username = f"anonymised-{secrets.token_hex(6)}"
    user.display_name, user.full_name, user.reading, user.email = alias, "", "", ""
    user.role, user.is_active, user.last_login = Role.PLAYER, False, None
    user.set_unusable_password()
    user.save()
