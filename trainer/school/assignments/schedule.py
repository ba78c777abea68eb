"""A class's assignments and dated exams week by week, and moving them with its start."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date

from django.utils import timezone

from tables.lib.locks import exclusively
from trainer.course.material import course_of_class

from ..models import Assignment, Exam, SchoolClass
from .standing import asked_of, has_level, standings_in
from .weeks import Week, day_after


@dataclass
class Row:
    assignment: Assignment
    asked: int
    is_lapsed: bool
    met: int = 0
    to_recheck: int = 0

    @property
    def is_overdue(self) -> bool:
        return self.assignment.is_past_due and self.met < self.asked and not self.is_lapsed


@dataclass
class Part:
    """What is due in one `week`. A class with no start date has one part, with none."""

    week: Week | None
    dates: tuple[date, date] | None
    is_now: bool
    rows: list[Row] = field(default_factory=list)
    exams: list[Exam] = field(default_factory=list)

    @property
    def overdue(self) -> int:
        return sum(row.is_overdue for row in self.rows)


def _rows_of(school_class: SchoolClass) -> list[Row]:
    listed, user_ids = list(school_class.assignments.all()), school_class.user_ids
    course = course_of_class(school_class)
    rows = {
        each.pk: Row(each, len(asked), bool(each.skill) and not has_level(course, each))
        for each, asked in asked_of(listed, user_ids).items()
    }
    for standing in standings_in(school_class, listed, user_ids):
        row = rows[standing.assignment.pk]
        row.met += standing.is_met
        row.to_recheck += standing.needs_recheck
    return list(rows.values())


def parts_of(school_class: SchoolClass) -> list[Part]:
    start = school_class.starts_on

    def week_of(day: date) -> Week | None:
        return Week.of((day - start).days) if start else None

    rows, exams = defaultdict(list), defaultdict(list)
    for row in _rows_of(school_class):
        rows[week_of(row.assignment.due)].append(row)
    for exam in school_class.exams.exclude(planned_on=None).order_by("planned_on", "pk"):
        assert exam.planned_on is not None
        exams[week_of(exam.planned_on)].append(exam)
    now = week_of(timezone.localdate())
    return [
        Part(
            week,
            week.dates(start) if week and start else None,
            week == now,
            rows[week],
            exams[week],
        )
        for week in sorted({*rows, *exams}, key=lambda week: week or ())
    ]


def move_start(school_class: SchoolClass, start: date | None, with_the_rest: bool) -> None:
    """What trainees have been able to work on stays open, so that nothing they met is lost."""
    with exclusively("class", school_class.pk):
        school_class.refresh_from_db()
        was, school_class.starts_on = school_class.starts_on, start
        school_class.save(update_fields=["starts_on"])
        if not (with_the_rest and was and start) or school_class.is_archived:
            return
        days, has_trainees = (start - was).days, school_class.enrolments.exists()
        for each in school_class.assignments.all():
            each.due = day_after(each.due, days)
            if each.opens_on and has_trainees and each.has_opened:
                each.opens_on = min(each.opens_on, each.due)
            elif each.opens_on:
                each.opens_on, each.is_judged = day_after(each.opens_on, days), False
            each.save(update_fields=["due", "opens_on", "is_judged"])
        for exam in school_class.exams.all():
            if exam.planned_on:
                exam.planned_on = day_after(exam.planned_on, days)
                exam.save(update_fields=["planned_on"])
