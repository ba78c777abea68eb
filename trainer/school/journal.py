"""The log of changes to roles and records, which admins read in the admin site."""

import json
from typing import Any

from .models import JournalEntry


def log(actor: Any, action: str, subject_user: Any, **details: Any) -> JournalEntry:
    """Call it in the transaction that makes the change. Never give it a token or a password."""
    return JournalEntry.objects.create(
        actor_id=actor.pk if actor else None,
        action=action,
        subject_id=subject_user.pk if subject_user else None,
        details=json.loads(json.dumps(details, default=str)),
    )
