"""Taking a leaver's identity out of the database. Their chips and results stay, under a number."""

import re
import secrets
from collections.abc import Callable
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.auth import SESSION_KEY
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.db.models import Model, Q, QuerySet
from django.utils import timezone

from casino.accounts.admin_forms import is_last_admin
from casino.accounts.models import ResetMail, Role, User
from casino.accounts.names import fold_username
from casino.accounts.throttle import unlock
from tables.houserules.models import RuleVersion
from tables.locks import in_turn
from tables.models import Round, Table
from tables.wallets.models import Transfer
from trainer.school import journal
from trainer.school.models import Certificate, ClassroomHours, JournalEntry, SchoolClass, SignOff
from trainer.school.models.classes import new_token

Scrub = Callable[[Any], Any]


class LastAdminError(Exception):
    pass


def is_anonymised(user: User) -> bool:
    logged = JournalEntry.objects.filter(subject=user, action=JournalEntry.Action.ANONYMISATION)
    return logged.exists()


def anonymise(actor: User, user: User) -> None:
    with in_turn("admins"), in_turn("records of a user", user.pk):
        user.refresh_from_db()
        if is_last_admin(user):
            raise LastAdminError
        if is_anonymised(user):
            return
        alias = f"#{user.pk}"
        _clear_their_records(user, alias)
        _clear_their_tables(user, alias)
        _clear_mentions(_scrubber(user, alias))
        _clear_account(user, alias)
        journal.log(actor, JournalEntry.Action.ANONYMISATION, user)


def _all(model: type[Model]) -> QuerySet[Any]:
    """Past the guard of append-only tables. Only words are changed here, never an amount."""
    return QuerySet(model)


def _history_of(model: type[Model], ids: list[int]) -> QuerySet[LogEntry]:
    kind = ContentType.objects.get_for_model(model)
    return LogEntry.objects.filter(content_type=kind, object_id__in=map(str, ids))


def _clear_their_records(user: User, alias: str) -> None:
    _history_of(User, [user.pk]).update(object_repr=alias)
    _all(Transfer).filter(kind=Transfer.Kind.ADJUSTMENT, entries__wallet__user=user).update(note="")
    _all(SignOff).filter(enrolment__user=user).update(remarks="")
    _all(SignOff).filter(saved_by=user, assessor=user.name).update(assessor=alias)
    for certificate in Certificate.objects.filter(enrolment__user=user):
        _rewrite(certificate, statement={}, token=new_token(), revoked_because="")
    for certificate in Certificate.objects.filter(issued_by=user).exclude(enrolment__user=user):
        if statement := certificate.statement:
            signed = {"assessor": alias} if statement.get("assessor") == user.name else {}
            _rewrite(certificate, statement=statement | signed | {"issuer": alias})
    for entry in JournalEntry.objects.filter(subject=user).exclude(action=JournalEntry.Action.ROLE):
        kept = {key: value for key, value in entry.details.items() if isinstance(value, int)}
        _rewrite(entry, details=kept)
    user.enrolments.filter(left_at=None).update(left_at=timezone.now())


def _clear_their_tables(user: User, alias: str) -> None:
    """A private table is usually named after its host, and every transfer at it quotes that."""
    hosted = Table.objects.filter(host=user)
    rounds = Round.objects.filter(table__in=hosted).values("pk")
    _all(Transfer).filter(round_number__in=rounds).update(note=alias)
    _history_of(Table, list(hosted.values_list("pk", flat=True))).update(object_repr=alias)
    hosted.update(name=alias)


def _clear_mentions(scrub: Scrub) -> None:
    private_rounds = Round.objects.exclude(table__host=None).values("pk")
    typed_notes = Q(kind=Transfer.Kind.ADJUSTMENT) | Q(round_number__in=private_rounds)
    for rows, field in [
        (_all(Transfer).filter(typed_notes), "note"),
        (_all(Table).exclude(host=None), "name"),
        (_all(LogEntry), "object_repr"),
        (_all(RuleVersion), "note"),
        (_all(SchoolClass), "name"),
        (_all(SignOff), "assessor"),
        (_all(SignOff), "remarks"),
        (_all(ClassroomHours), "topic"),
        (_all(Certificate), "revoked_because"),
    ]:
        for text in list(rows.order_by().values_list(field, flat=True).distinct()):
            if (scrubbed := scrub(text)) != text:
                rows.filter(**{field: text}).update(**{field: scrubbed})
    for certificate in list(Certificate.objects.all()):
        statement = certificate.statement
        parts = {key: scrub(statement[key]) for key in ("assessor", "class") if key in statement}
        _rewrite(certificate, statement=statement | parts)
    for entry in list(JournalEntry.objects.exclude(action=JournalEntry.Action.ROLE)):
        _rewrite(entry, details={key: scrub(value) for key, value in entry.details.items()})


def _rewrite(row: Model, **values: Any) -> None:
    if any(getattr(row, field) != value for field, value in values.items()):
        _all(type(row)).filter(pk=row.pk).update(**values)


def _scrubber(user: User, alias: str) -> Scrub:
    """Replaces the names that can only mean this person, as whole words."""
    others = User.objects.exclude(pk=user.pk).values_list("full_name", "display_name")
    shared = {name.casefold() for names in others for name in names}
    names = [
        # A Japanese name is written with a space or without.
        r"\s*".join(map(re.escape, name.split()))
        for name in (user.email, user.full_name, user.username, user.display_name)
        if len(name.strip()) >= (4 if name.isascii() else 2) and name.casefold() not in shared
    ]
    either = "|".join(sorted(names, key=len, reverse=True))
    pattern = re.compile(rf"(?<![a-z0-9])(?:{either})(?![a-z0-9])", re.IGNORECASE)
    return lambda text: pattern.sub(alias, text) if names and isinstance(text, str) else text


def _clear_account(user: User, alias: str) -> None:
    unlock(user)
    if user.email:
        # People type their address where the username goes.
        unlock(User(folded_username=fold_username(user.email)))
    ResetMail.objects.filter(user=user).delete()
    for session in list(Session.objects.all()):
        if session.get_decoded().get(SESSION_KEY) == str(user.pk):
            session.delete()
    user.username = f"anonymised-{secrets.token_hex(6)}"
    user.display_name, user.full_name, user.email = alias, "", ""
    user.role, user.is_active, user.last_login = Role.PLAYER, False, None
    user.set_unusable_password()
    user.save()
