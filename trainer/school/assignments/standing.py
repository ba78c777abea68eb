"""Who has met which assignment, read from running totals in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from trainer.drills.course import Course
from trainer.drills.notation import Json
from trainer.marks import Goal, Mark, Score, read_marks
from trainer.models import Shift, SkillStanding
from trainer.seat.dealing import Mode
from trainer.shifts.planning import WRITTEN
from trainer.teaching.material import course_of_class

from ..models import Assignment, Completion, SchoolClass

EASIEST_FIRST = (Mode.GUIDED, Mode.PRACTICE, Mode.AUDITION)
HARDER_WHEN_MORE = ("players", "rounds", "incident_percent")


@dataclass(frozen=True, slots=True)
class Standing:
    """`score` is of a skill, and `shifts` counts those that were good enough.

    An assignment has lapsed if the class's rules no longer have its skill at its level.
    """

    assignment: Assignment
    user_id: int
    is_met: bool
    is_lapsed: bool = False
    score: Score | None = None
    shifts: int = 0

    @property
    def is_to_do(self) -> bool:
        return not (self.is_met or self.is_lapsed)

    @property
    def is_overdue(self) -> bool:
        is_late = self.is_to_do and self.assignment.due < timezone.localdate()
        return is_late and not self.assignment.school_class.is_archived


class _Dealt(NamedTuple):
    mode: str
    options: Json
    percent: int | None
    ended_at: datetime


def meets(assignment: Assignment, marks: Sequence[Mark]) -> bool:
    """A higher level proves a lower one."""
    goal = Goal(assignment.percent, assignment.milliseconds or 0)
    levels = {mark.level for mark in marks if mark.level >= (assignment.level or 1)}
    return any(
        score.is_accurate(goal) and (assignment.milliseconds is None or score.is_quick(goal))
        for score in (Score.at_level(level, marks) for level in levels)
    )


def _counts(assignment: Assignment, shift: _Dealt) -> bool:
    asked = assignment.options or {}
    return (
        shift.ended_at >= assignment.created_at
        and (shift.percent or 0) >= assignment.percent
        and EASIEST_FIRST.index(Mode(shift.mode)) >= EASIEST_FIRST.index(Mode(assignment.mode))
        and all(shift.options[name] >= asked.get(name, 0) for name in HARDER_WHEN_MORE)
    )


def _has_level(course: Course, assignment: Assignment) -> bool:
    skill = course.skill(assignment.skill)
    return skill is not None and course.levels(skill)[-1] >= (assignment.level or 1)


def _of_skills(
    school_class: SchoolClass,
    assignments: list[Assignment],
    user_ids: Collection[int],
) -> Iterable[Standing]:
    rows = SkillStanding.objects.filter(
        rule_set=school_class.rule_set_id,
        user__in=user_ids,
        skill__in={each.skill for each in assignments},
    ).values_list("user", "skill", "recent")
    recent = {(user_id, skill): read_marks(marks) for user_id, skill, marks in rows}
    kept = Completion.objects.filter(assignment__in=assignments, user__in=user_ids)
    completed = set(kept.values_list("assignment", "user"))
    course = course_of_class(school_class)
    for assignment in assignments:
        is_lapsed = not _has_level(course, assignment)
        for user_id in user_ids:
            marks = recent.get((user_id, assignment.skill), [])
            is_met = (assignment.pk, user_id) in completed or meets(assignment, marks)
            score = Score.at_level(assignment.level or 1, marks)
            yield Standing(assignment, user_id, is_met, is_lapsed, score)


def _of_shifts(
    school_class: SchoolClass, assignments: list[Assignment], user_ids: Collection[int]
) -> Iterable[Standing]:
    # An exercise can be learnt by heart, and an exam's audition would tell its result early.
    shifts = Shift.objects.filter(
        rule_set=school_class.rule_set_id,
        user__in=user_ids,
        ended_at__gte=min(each.created_at for each in assignments),
        summary__is_finished=True,
        sitting=None,
    ).exclude(carried__has_key=WRITTEN)
    dealt = defaultdict(list)
    for user_id, mode, options, percent, ended_at in shifts.values_list(
        "user", "mode", "options", "summary__percent", "ended_at"
    ):
        assert ended_at is not None
        dealt[user_id].append(_Dealt(mode, options, percent, ended_at))
    for assignment in assignments:
        for user_id in user_ids:
            count = sum(_counts(assignment, shift) for shift in dealt[user_id])
            yield Standing(assignment, user_id, count >= (assignment.shifts or 1), shifts=count)


def standings_in(
    school_class: SchoolClass, assignments: Iterable[Assignment], user_ids: Collection[int]
) -> list[Standing]:
    """One for each assignment and user, the earliest due first."""
    listed, found = list(assignments), list[Standing]()
    if skills := [each for each in listed if each.skill]:
        found += _of_skills(school_class, skills, user_ids)
    if shifts := [each for each in listed if not each.skill]:
        found += _of_shifts(school_class, shifts, user_ids)
    return sorted(found, key=lambda each: (each.assignment.due, each.assignment.pk))


def behind_in(school_class: SchoolClass) -> dict[int, list[Assignment]]:
    """The members who have overdue assignments, by user id."""
    overdue = school_class.assignments.filter(due__lt=timezone.localdate())
    members = list(school_class.members.values_list("user", flat=True))
    behind = defaultdict(list)
    for standing in standings_in(school_class, overdue, members):
        if standing.is_overdue:
            behind[standing.user_id].append(standing.assignment)
    return dict(behind)


def standings_of(user_id: int, classes: Iterable[SchoolClass]) -> list[Standing]:
    """The earliest due first."""
    found = (
        standing
        for each in classes
        for standing in standings_in(each, each.assignments.all(), [user_id])
    )
    return sorted(found, key=lambda each: (each.assignment.due, each.assignment.pk))


def keep_what_is_met(
    user_id: int, classes: Iterable[SchoolClass], skill: str, marks: Sequence[Mark]
) -> None:
    """Inside the transaction that records an answer."""
    unmet = Assignment.objects.filter(school_class__in=classes, skill=skill).exclude(
        completions__user=user_id
    )
    ids = [each.pk for each in unmet if meets(each, marks)]
    # Read again under a lock, since the instructor may be changing a target or deleting one.
    locked = Assignment.objects.select_for_update().filter(pk__in=ids, skill=skill).order_by("pk")
    met = [Completion(assignment=each, user_id=user_id) for each in locked if meets(each, marks)]
    Completion.objects.bulk_create(met, ignore_conflicts=True)
