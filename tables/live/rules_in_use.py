from typing import Any

from django.db.models import Exists, OuterRef, Q

from tables.models import RoundResult, Table


def versions_played_by(user_id: int, **_: Any) -> Q:
    """Those in play at a table that they may sit at, and those of their own past rounds."""
    at_a_table = Table.objects.joined_by(user_id).filter(rules=OuterRef("pk"))
    played = RoundResult.objects.filter(user=user_id, round__rules=OuterRef("pk"))
    return Q(Exists(at_a_table)) | Q(Exists(played))
