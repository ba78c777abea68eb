"""A row for each trainee of a class, in a number of queries that does not grow with it."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.utils import timezone

from trainer.models import Shift

from ..assignments.standing import behind_in
from ..exams.finishing import finish_overdue
from ..models import BY_PERSON, Enrolment, SchoolClass, Sitting
from .heat import Cell, HeatMap
from .readiness import Readiness, readiness_of

IDLE_DAYS = 7


class Running(NamedTuple):
    """How far someone who is sitting an exam has got. An audition is one step."""

    title: str
    answered: int
    total: int


def running_in(school_class: SchoolClass) -> QuerySet[Sitting]:
    return Sitting.objects.filter(
        exam__school_class=school_class,
        finished_at=None,
        deadline__gt=timezone.now(),
        shift__ended_at=None,
    )


def progress_in(
    school_class: SchoolClass, among: QuerySet[Enrolment] | None = None
) -> dict[int, Running]:
    """By user. It says nothing of right and wrong."""
    running = running_in(school_class)
    if among is not None:
        running = running.filter(enrolment__in=among)
    rows = (
        running.annotate(answered=Count("questions__answered_at"), total=Count("questions"))
        .order_by("pk")
        .values_list("enrolment__user_id", "title", "terms", "answered", "total")
    )
    return {
        user_id: Running(title, answered, total + bool(terms.get("audition")))
        for user_id, title, terms, answered, total in rows
    }


@dataclass(frozen=True, slots=True)
class Row:
    enrolment: Enrolment
    cells: list[Cell]
    mastered: int
    readiness: Readiness
    running: Running | None
    overdue: int
    practised_at: datetime | None

    @property
    def idle_days(self) -> int:
        """Zero for a short rest, and for someone who is new, ready or certified."""
        if self.enrolment.school_class.is_archived or self.readiness.valid_until:
            return 0
        since = max(self.enrolment.joined_at, self.practised_at or self.enrolment.joined_at)
        days = (timezone.localdate() - timezone.localdate(since)).days
        return days if days >= IDLE_DAYS and not self.readiness.is_ready else 0

    @property
    def is_behind(self) -> bool:
        return bool(self.overdue or self.idle_days)


class Board:
    def __init__(self, school_class: SchoolClass) -> None:
        finish_overdue(Sitting.objects.filter(exam__school_class=school_class))
        self.school_class = school_class
        self.heat = HeatMap(school_class, among=Enrolment.objects.none())

    @property
    def last_dealt(self) -> Subquery:
        """For a query on enrolments."""
        shifts = Shift.objects.filter(
            user=OuterRef("user"), rule_set_id=self.school_class.rule_set_id, sitting__isnull=True
        )
        if self.school_class.archived_at:
            shifts = shifts.filter(heard_at__lte=self.school_class.archived_at)
        return Subquery(shifts.order_by("-pk").values("heard_at")[:1])

    @property
    def rows(self) -> list[Row]:
        return self.rows_of(self.school_class.members)

    def rows_of(self, members: QuerySet[Enrolment]) -> list[Row]:
        """In the order of the roll."""
        school_class, heat = self.school_class, self.heat
        roll = members.select_related("user").order_by(BY_PERSON)
        listed = list(roll.annotate(dealt_at=self.last_dealt))
        heat.read(school_class, members)
        running = progress_in(school_class, members)
        overdue = behind_in(school_class, [member.user_id for member in listed])
        readiness = readiness_of(school_class, members, heat)
        rows = []
        for member in listed:
            member.school_class, user_id = school_class, member.user_id
            cells, times = heat.cells_of(user_id), (member.dealt_at, heat.practised_at.get(user_id))
            rows.append(
                Row(
                    enrolment=member,
                    cells=cells,
                    mastered=heat.mastered_in(cells),
                    readiness=readiness[member.pk],
                    running=running.get(user_id),
                    overdue=len(overdue.get(user_id, ())),
                    practised_at=max(filter(None, times), default=None),
                )
            )
        return rows
