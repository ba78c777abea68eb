"""A row for each trainee of a class, in a number of queries that does not grow with it."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, OuterRef, Subquery
from django.utils import timezone

from tables.lib.reserved_names import bare_name
from trainer.models import Shift

from ..assignments.standing import behind_in
from ..exams.finishing import finish_overdue
from ..models import Enrolment, SchoolClass, Sitting
from .heat import Cell, HeatMap
from .readiness import Readiness, readiness_of

IDLE_DAYS = 7


class Running(NamedTuple):
    """How far someone who is sitting an exam has got. An audition is one step."""

    title: str
    answered: int
    total: int


def progress_in(school_class: SchoolClass) -> dict[int, Running]:
    """By user. It says nothing of right and wrong."""
    running = Sitting.objects.filter(
        exam__school_class=school_class,
        finished_at=None,
        deadline__gt=timezone.now(),
        shift__ended_at=None,
    )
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
        """Zero for a short rest, and for someone who is new or has nothing left to prove."""
        if self.enrolment.school_class.is_archived:
            return 0
        since = max(self.enrolment.joined_at, self.practised_at or self.enrolment.joined_at)
        days = (timezone.localdate() - timezone.localdate(since)).days
        return days if days >= IDLE_DAYS and not self.readiness.is_ready else 0

    @property
    def is_behind(self) -> bool:
        return bool(self.overdue or self.idle_days)

    def matches(self, sought: str) -> bool:
        user, bare = self.enrolment.user, bare_name(sought)
        return any(bare in bare_name(text) for text in (user.name, user.username, user.reading))


class Board:
    def __init__(self, school_class: SchoolClass) -> None:
        finish_overdue(Sitting.objects.filter(exam__school_class=school_class))
        self.heat = heat = HeatMap(school_class)
        running, overdue = progress_in(school_class), behind_in(school_class)
        readiness = readiness_of(school_class, school_class.members, heat)
        shifts = Shift.objects.filter(
            user=OuterRef("user"), rule_set_id=school_class.rule_set_id, sitting__isnull=True
        )
        if school_class.archived_at:
            shifts = shifts.filter(heard_at__lte=school_class.archived_at)
        last_dealt = Subquery(shifts.order_by("-pk").values("heard_at")[:1])
        self.rows: list[Row] = []
        for member in school_class.roll.annotate(dealt_at=last_dealt):
            user_id = member.user_id
            cells, times = heat.cells_of(user_id), (member.dealt_at, heat.practised_at.get(user_id))
            self.rows.append(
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

    @property
    def groups(self) -> dict[str, list[Row]]:
        return {
            "all": self.rows,
            "ready": [row for row in self.rows if row.readiness.is_ready],
            "unready": [row for row in self.rows if not row.readiness.is_ready],
            "behind": [row for row in self.rows if row.is_behind],
            "sitting": [row for row in self.rows if row.running],
        }
