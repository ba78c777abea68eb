"""Trainees against skills, from the scores that are kept as each answer is graded."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet

from tables.houserules.models import RuleVersion
from trainer.course.classes import Classroom
from trainer.course.material import course_of
from trainer.course.progress.earlier import standings_at
from trainer.course.progress.mastery import Ladder, Mastery, Stage, masteries_of
from trainer.course.trainee import Trainee
from trainer.drills.course import Course
from trainer.drills.marks import for_classes, read_marks
from trainer.drills.skill import Skill
from trainer.models import SkillStanding

from ..models import Enrolment, SchoolClass
from ..skill_scores import scored_standings


@dataclass(frozen=True)
class _InClass(Trainee):
    school_class: SchoolClass
    rule_version: RuleVersion
    ended_at: datetime | None = None

    @property
    def version(self) -> RuleVersion:
        return self.rule_version

    @cached_property
    def standings(self) -> dict[str, SkillStanding]:
        if self.ended_at is None:
            return super().standings
        return standings_at(self.ended_at, self, lambda then: replace(self, rule_version=then))

    @cached_property
    def course(self) -> Course:
        until = self.ended_at or self.school_class.archived_at
        return course_of(self.rule_set, self.version, self.material_classes, until)

    @property
    def material_classes(self) -> list[Classroom]:
        return [self.school_class]


def as_trainee(school_class: SchoolClass, user_id: int) -> Trainee:
    """With this class's version and material, even if it is archived or they are in another."""
    return _InClass(user_id, school_class.rule_set, school_class, school_class.rule_version)


def as_enrolled(enrolment: Enrolment) -> Trainee:
    """As `as_trainee`. What someone practises once the class has ended is their own affair."""
    joined = enrolment.school_class
    return _InClass(
        enrolment.user_id, joined.rule_set, joined, enrolment.rule_version, enrolment.ended_at
    )


class Cell(NamedTuple):
    """`percent` is of the latest answers, `answered` of them, at `level`."""

    stage: Stage
    percent: int | None = None
    level: int | None = None
    answered: int = 0
    is_short: bool = False
    was_accurate: bool = False

    @classmethod
    def of(cls, mastery: Mastery) -> "Cell":
        stage, score = mastery.stage, mastery.score
        if not score.answered:
            return cls(stage, was_accurate=mastery.was_accurate)
        is_short = stage is Stage.LEARNING and not mastery.meets_accuracy
        level = mastery.scored_level
        return cls(stage, score.percent, level, score.answered, is_short, mastery.was_accurate)

    @property
    def is_accurate(self) -> bool:
        return self.stage.is_accurate


NOT_STARTED = Cell(Stage.NEW)


class HeatMap:
    """Of the class's members, or those `among` them, or the one who is `alone` until they left."""

    def __init__(
        self,
        school_class: SchoolClass,
        alone: Enrolment | None = None,
        among: QuerySet[Enrolment] | None = None,
    ) -> None:
        anyone = (
            as_enrolled(alone) if alone else as_trainee(school_class, school_class.instructor_id)
        )
        self.course = course = anyone.course
        self.keys, self.skills = anyone.keys, course.skills
        self.columns = [Ladder(s, course.levels(s), anyone.goal(s)) for s in self.skills]
        self.practised_at: dict[int, datetime] = {}
        self._cells: dict[tuple[int, str], Cell] = {}
        if alone is None:
            self.read(school_class, school_class.members if among is None else among)
        elif alone.left_at:
            self._cells = {(alone.user_id, m.skill.name): Cell.of(m) for m in masteries_of(anyone)}
        else:
            self.read(school_class, Enrolment.objects.filter(pk=alone.pk))

    def read(self, school_class: SchoolClass, members: QuerySet[Enrolment]) -> None:
        """Adds these members."""
        by_name = {column.skill.name: column for column in self.columns}
        standings = scored_standings(school_class, self.keys, self.skills)
        rows = standings.filter(user__in=members.values("user"))
        for user_id, name, levels, when, scores, marks in rows.values_list(
            "user", "skill", "levels", "practised_at", "scores", "marks"
        ):
            self.practised_at[user_id] = max(when, self.practised_at.get(user_id, when))
            if column := by_name.get(name):
                reached = self.keys.level_reached(column.skill, levels)
                if marks is None:
                    mastery = column.of_scores(reached, scores or ())
                else:
                    own = for_classes(read_marks(marks), [school_class.pk])
                    mastery = column.of_marks(reached, own, self.keys)
                self._cells[user_id, name] = Cell.of(mastery)

    @property
    def required(self) -> int:
        return sum(not skill.is_elective for skill in self.skills)

    def cells_of(self, user_id: int) -> list[Cell]:
        return [self._cells.get((user_id, skill.name), NOT_STARTED) for skill in self.skills]

    def to_recheck(self, user_id: int, tested_under: int | None) -> list[Skill]:
        """The required skills that were shown, in drills or in a table test, only on other keys."""
        return [
            skill
            for skill, cell in zip(self.skills, self.cells_of(user_id), strict=True)
            if not (skill.is_elective or cell.is_accurate)
            and (
                cell.was_accurate
                or (skill.is_rechecked_undrilled and not self.keys.are_same(skill, tested_under))
                if tested_under
                else cell.stage is Stage.RECHECK
            )
        ]

    def mastered_in(self, cells: Sequence[Cell]) -> int:
        pairs = zip(self.skills, cells, strict=True)
        return sum(c.stage is Stage.MASTERED and not skill.is_elective for skill, c in pairs)
