"""The log of changes to roles and records, which admins and compliance officers read."""

import json
from typing import Any

from .models import JournalEntry


def log(actor: Any, action: str, subject_user: Any, **details: Any) -> JournalEntry:
    """Call it in the transaction that makes the change. Never give it a token or a password."""
    entry = _entry(actor, action, subject_user.pk if subject_user else None, details)
    entry.save()
    return entry


def log_each(actor: Any, action: str, user_ids: list[int], **details: Any) -> None:
    JournalEntry.objects.bulk_create(_entry(actor, action, each, details) for each in user_ids)


def _entry(actor: Any, action: str, user_id: int | None, details: dict[str, Any]) -> JournalEntry:
    return JournalEntry(
        actor_id=actor.pk if actor else None,
        action=action,
        subject_id=user_id,
        details=json.loads(json.dumps(details, default=str)),
    )
