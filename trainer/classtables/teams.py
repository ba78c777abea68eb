"""A class's tables are its instructors', for as long as they teach it."""

import secrets
from contextlib import suppress
from typing import Any

from django.db.models import Q, QuerySet
from django.dispatch import receiver

from tables.live import service
from tables.live.refusals import RefusalError
from tables.live.sockets.broadcast import check_sockets_of
from tables.models import Table
from trainer.school.models import SchoolClass, in_the_team
from trainer.school.team.changing import stopped_teaching

from .models import ClassTable


def tables_run_by(user_id: int) -> QuerySet[ClassTable]:
    theirs = Q(school_class__in=SchoolClass.objects.filter(in_the_team(user_id)))
    return ClassTable.objects.filter(theirs | Q(school_class=None, table__host=user_id))


def instructors_at(class_table: ClassTable) -> set[int | None]:
    teachers = class_table.school_class.teachers if class_table.school_class else []
    return {class_table.table.host_id, *(each.pk for each in teachers)}


@receiver(stopped_teaching)
def take_tables_from(school_class: SchoolClass, user_id: int, **kwargs: Any) -> None:
    """The invitation that they know is replaced. Those who have come by it stay."""
    of_the_class = ClassTable.objects.filter(school_class=school_class).values("pk")
    theirs = Table.objects.filter(Q(guests=user_id) | Q(host=user_id), pk__in=of_the_class)
    heir = next(iter(school_class.teachers), None)
    for table in theirs.distinct().order_by("pk"):
        row = Table.objects.filter(pk=table.pk)
        if table.is_open or table.round_id:
            # It may be out of play.
            with suppress(RefusalError):
                service.leave(table.pk, user_id)
            row.update(invitation=secrets.token_urlsafe(16))
        if heir and table.host_id == user_id:
            row.update(host=heir)
            table.guests.add(heir)
        table.guests.remove(user_id)
    check_sockets_of(user_id)
