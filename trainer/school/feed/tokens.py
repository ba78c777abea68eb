"""The tokens with which programs read the feed."""

import hashlib
import secrets
from typing import Any
from uuid import UUID

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from tables.lib.locks import exclusively

from .. import journal
from ..models import FeedToken, JournalEntry
from ..need import Need

_LOCK = "feed tokens"


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def make(admin: Any, name: str, request_key: UUID) -> str | None:
    """Its secret. A form that is sent again gives the same token a new one, unless it was used."""
    secret = secrets.token_hex(32)
    with exclusively(_LOCK):
        earlier = FeedToken.objects.filter(request_key=request_key)
        if earlier.exists():
            unused = earlier.filter(made_by=admin, used_at=None, revoked_at=None)
            return secret if unused.update(digest=_digest(secret)) else None
        FeedToken.objects.create(
            name=name, digest=_digest(secret), request_key=request_key, made_by=admin
        )
        journal.log(admin, JournalEntry.Action.FEED_TOKEN_MADE, None, title=name)
    return secret


def revoke(admin: Any, token: FeedToken) -> None:
    with exclusively(_LOCK):
        if FeedToken.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=timezone.now()):
            journal.log(admin, JournalEntry.Action.FEED_TOKEN_REVOKED, None, title=token.name)


def admit(secret: str) -> bool:
    """Notes the use of a token that is in force."""
    named = FeedToken.objects.filter(digest=_digest(secret), revoked_at=None)
    token = named.select_related("made_by").first()
    if token is None or token.is_orphaned:
        return False
    with exclusively(_LOCK):
        return bool(named.update(used_at=timezone.now()))


def needs_of(user: Any) -> list[Need]:
    if not user.is_staff:
        return []
    return [
        Need(
            _("The records feed has stopped for %(name)s") % {"name": token.name},
            _("Its token’s maker is no longer an admin. Make another token, and revoke this one."),
            _("Records feed"),
            reverse("school:feed_tokens"),
            is_urgent=True,
        )
        for token in FeedToken.objects.filter(revoked_at=None).select_related("made_by")
        if token.is_orphaned
    ]
