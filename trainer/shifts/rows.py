"""What every input reads, by SQL that is put together once.

The ORM would take several times as long to build these queries as the database takes to run them.
"""

from typing import Any

from django.db import connection

from tables.lib.plain_sql import converted, fetch, rows
from trainer.models import Shift, ShiftRound

_CHANGING: list[Any] = [
    Shift._meta.get_field(name)
    for name in ("sequence", "heard_at", "ended_at", "carried", "summary")
]
_SHIFT = f"SELECT {', '.join(field.column for field in _CHANGING)} FROM trainer_shift WHERE id = %s"
_LATEST = "WHERE shift_id = %s ORDER BY number DESC LIMIT 1"


def lock(shift: Shift) -> None:
    """Inside `writing`. Brings it up to date."""
    locking = " FOR UPDATE" if connection.features.has_select_for_update else ""
    if not (found := fetch(_SHIFT + locking, shift.pk)):
        raise Shift.DoesNotExist(f"Shift {shift.pk} does not exist")
    for field, value in zip(_CHANGING, found[0], strict=True):
        setattr(shift, field.name, converted(field, value))


def latest_round(shift: Shift) -> ShiftRound:
    if not (found := rows(ShiftRound, _LATEST, shift.pk)):
        raise ShiftRound.DoesNotExist(f"Shift {shift.pk} has no round")
    return found[0]
