"""What every input reads and writes, by SQL that is put together once.

The ORM would take several times as long to build these queries as the database takes to run them.
"""

from typing import Any

from django.db import connection

from tables.lib.plain_sql import columns, converted, next_row
from trainer.models import Shift, ShiftRound

_CHANGING: list[Any] = [
    Shift._meta.get_field(name)
    for name in ("sequence", "heard_at", "ended_at", "carried", "summary")
]
_SHIFT = f"SELECT {', '.join(field.column for field in _CHANGING)} FROM trainer_shift WHERE id = %s"
_LATEST_ROUND = f"""SELECT {columns("r", ShiftRound)} FROM trainer_shiftround r
    WHERE shift_id = %s ORDER BY number DESC LIMIT 1"""


def lock(shift: Shift) -> None:
    """Inside `writing`. Brings it up to date."""
    locking = " FOR UPDATE" if connection.features.has_select_for_update else ""
    for field, value in zip(_CHANGING, _row(_SHIFT + locking, shift), strict=True):
        setattr(shift, field.name, converted(field, value))


def latest_round(shift: Shift) -> ShiftRound:
    return next_row(ShiftRound, iter(_row(_LATEST_ROUND, shift)))


def _row(query: str, shift: Shift) -> tuple[Any, ...]:
    with connection.cursor() as cursor:
        cursor.execute(query, [shift.pk])
        found: tuple[Any, ...] | None = cursor.fetchone()
    if found is None:
        raise Shift.DoesNotExist(f"Shift {shift.pk} does not exist")
    return found
