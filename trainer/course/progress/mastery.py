"""How far a trainee has come in each skill."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, NamedTuple, Self

from django.db.models import TextChoices
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from trainer.drills.course import GROUP_TITLES
from trainer.drills.marks import Goal, Mark, Score
from trainer.drills.skill import Skill
from trainer.models.practice import scores_of

from ..keys import Keys
from ..trainee import Trainee


class Stage(TextChoices):
    NEW = "new", pgettext_lazy("a trainee's skill", "Not started")
    RECHECK = "recheck", pgettext_lazy("a trainee's skill", "Needs recheck")
    LEARNING = "learning", pgettext_lazy("a trainee's skill", "Learning")
    IMPROPER = "improper", pgettext_lazy("a trainee's skill", "Needs method")
    ACCURATE = "accurate", pgettext_lazy("a trainee's skill", "Needs speed")
    MASTERED = "mastered", pgettext_lazy("a trainee's skill", "Mastered")

    @property
    def is_accurate(self) -> bool:
        return self in (Stage.IMPROPER, Stage.ACCURATE, Stage.MASTERED)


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
    was_accurate: bool = False

    @classmethod
    def of(cls, trainee: Trainee, skill: Skill) -> "Mastery":
        ladder = Ladder(skill, trainee.course.levels(skill), trainee.goal(skill))
        return ladder.of_marks(trainee.level(skill), trainee.every_mark(skill), trainee.keys)

    @property
    def top_level(self) -> int:
        return self.levels[-1]

    @property
    def answers_to_go(self) -> int:
        """At the top level, until there are enough to judge by."""
        is_at_the_top = self.scored_level == self.top_level
        return self.goal.answers - self.score.answered if is_at_the_top else 0

    @property
    def is_accurate(self) -> bool:
        return self.stage.is_accurate

    @property
    def meets_accuracy(self) -> bool:
        return self.score.percent >= self.goal.percent

    @property
    def meets_method(self) -> bool:
        return self.score.is_proper(self.goal)

    @property
    def meets_speed(self) -> bool:
        return self.score.is_quick(self.goal)


class Ladder(NamedTuple):
    """A skill's levels under one set of rules, and the goal at each."""

    skill: Skill
    levels: list[int]
    goal: Goal

    def of_scores(self, reached: int, stored: Sequence[Sequence[Any]]) -> Mastery:
        """`stored` is what `scores_of` makes of the marks that count."""
        skill, levels, goal = self
        scores, top = {level: figures for level, *figures in stored}, levels[-1]
        # Only the top level counts, and someone who has dealt before may go straight to it.
        if top in scores and (score := Score(*scores[top])).is_accurate(goal):
            stage = Stage.MASTERED if score.is_quick(goal) else Stage.ACCURATE
            stage = stage if score.is_proper(goal) else Stage.IMPROPER
            return Mastery(skill, stage, levels, top, top, score, goal)
        level = next((level for level in levels if level >= reached), top)
        if not scores:
            return Mastery(skill, Stage.NEW, levels, level, level, Score.of(()), goal)
        scored = level if level in scores else stored[-1][0]
        return Mastery(skill, Stage.LEARNING, levels, level, scored, Score(*scores[scored]), goal)

    def of_marks(self, reached: int, marks: Sequence[Mark], keys: Keys) -> Mastery:
        """Under new keys, whoever was accurate has to be so again. A learner goes on learning."""
        counting = keys.counting(self.skill, marks)
        mastery = self.of_scores(reached, scores_of(counting, self.goal.answers))
        if mastery.is_accurate:
            return mastery
        earlier = [
            Score.at_level(self.levels[-1], old).is_accurate(self.goal)
            for old in keys.outdated(self.skill, marks)
        ]
        if any(earlier) or (earlier and mastery.stage is Stage.NEW):
            return replace(mastery, stage=Stage.RECHECK, was_accurate=any(earlier))
        return mastery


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
