"""What the table tells of its trainees: how their rounds ended, and who has left."""

from typing import Any

from django.dispatch import receiver

from tables.lib.storage import writing
from tables.live import signals
from tables.models import Table

from .models import Absence, ClassTable, DealtRound, Stint


@receiver(signals.dealing_ended)
def record_ending(
    table_id: int, user_id: int, round_id: int, ending: signals.Ending, **kwargs: Any
) -> None:
    if ClassTable.objects.filter(pk=table_id).exists():
        stint = Stint.objects.get_or_create(class_table_id=table_id, user_id=user_id)[0]
        DealtRound.objects.create(stint=stint, round_id=round_id, ending=ending)


@receiver(signals.guest_left)
def record_absence(table_id: int, user_id: int, **kwargs: Any) -> None:
    if ClassTable.objects.filter(pk=table_id).exists():
        Absence.objects.get_or_create(class_table_id=table_id, user_id=user_id)


@receiver(signals.guest_came)
def end_absence(table_id: int, user_id: int, **kwargs: Any) -> None:
    absence = Absence.objects.filter(class_table_id=table_id, user_id=user_id)
    if absence.exists():
        with writing():
            absence.delete()


def seated_at(table: Table) -> set[int]:
    """At a spot, or behind one."""
    rows = (table.seats, table.backers)
    return {user for held in rows for user in held.values_list("user_id", flat=True)}


def gone_from(table: Table) -> set[int]:
    """Those who pressed Leave, and have neither opened the table nor sat down since."""
    left = Absence.objects.filter(class_table_id=table.pk).values_list("user_id", flat=True)
    return set(left) - seated_at(table)
