"""How far a trainee has come in each skill."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple, Self

from django.db.models import TextChoices
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from trainer.drills.course import GROUP_TITLES
from trainer.drills.marks import SCORED_ANSWERS, Goal, Mark, Score
from trainer.drills.skill import Skill

from ..trainee import Trainee


class Stage(TextChoices):
    NEW = "new", pgettext_lazy("a trainee's skill", "Not started")
    RECHECK = "recheck", pgettext_lazy("a trainee's skill", "Needs recheck")
    LEARNING = "learning", pgettext_lazy("a trainee's skill", "Learning")
    ACCURATE = "accurate", pgettext_lazy("a trainee's skill", "Needs speed")
    MASTERED = "mastered", pgettext_lazy("a trainee's skill", "Mastered")


def needs_recheck(outdated: Sequence[Sequence[Mark]], top: int, goal: Goal, is_begun: bool) -> bool:
    """For a skill that is not accurate under today's keys, given its marks under earlier ones.

    Whoever was accurate has to be so again. Whoever was still learning goes on learning.
    """
    return any(not is_begun or Score.at_level(top, marks).is_accurate(goal) for marks in outdated)


@dataclass(frozen=True, slots=True)
class Mastery:
    """`level` is the one to work at. Until it has answers, `score` is of the last one practised."""

    skill: Skill
    stage: Stage
    levels: list[int]
    level: int
    scored_level: int
    score: Score
    goal: Goal

    @classmethod
    def of(cls, trainee: Trainee, skill: Skill) -> Self:
        marks = trainee.marks(skill)
        levels, goal = trainee.course.levels(skill), trainee.goal(skill)
        # Only the top level counts, and someone who has dealt before may go straight to it.
        top = Score.at_level(levels[-1], marks)
        if top.is_accurate(goal):
            stage = Stage.MASTERED if top.is_quick(goal) else Stage.ACCURATE
            return cls(skill, stage, levels, levels[-1], levels[-1], top, goal)
        level = trainee.level(skill)
        scored = marks[-1].level if marks and all(m.level != level for m in marks) else level
        stage = Stage.LEARNING if marks else Stage.NEW
        outdated = trainee.keys.outdated(skill, trainee.every_mark(skill))
        if needs_recheck(outdated, levels[-1], goal, bool(marks)):
            stage = Stage.RECHECK
        return cls(skill, stage, levels, level, scored, Score.at_level(scored, marks), goal)

    @property
    def top_level(self) -> int:
        return self.levels[-1]

    @property
    def answers_to_go(self) -> int:
        """At the top level, until there are enough to judge by."""
        return SCORED_ANSWERS - self.score.answered if self.scored_level == self.top_level else 0

    @property
    def is_accurate(self) -> bool:
        return self.stage in (Stage.ACCURATE, Stage.MASTERED)

    @property
    def meets_accuracy(self) -> bool:
        return self.score.percent >= self.goal.percent

    @property
    def meets_speed(self) -> bool:
        return self.score.is_quick(self.goal)


class Count(NamedTuple):
    mastered: int
    required: int

    @classmethod
    def of(cls, masteries: Sequence[Mastery]) -> Self:
        stages = [mastery.stage for mastery in masteries if not mastery.skill.is_elective]
        return cls(stages.count(Stage.MASTERED), len(stages))


class Chapter(NamedTuple):
    """One group of skills."""

    title: StrOrPromise
    masteries: list[Mastery]

    @property
    def done(self) -> Count:
        return Count.of(self.masteries)


def masteries_of(trainee: Trainee) -> list[Mastery]:
    """In the order of the course."""
    return [Mastery.of(trainee, skill) for skill in trainee.course.skills]


def chapters_of(masteries: Sequence[Mastery]) -> list[Chapter]:
    groups = groupby(masteries, lambda mastery: mastery.skill.group)
    return [Chapter(GROUP_TITLES[group], list(members)) for group, members in groups]
