"""One user under one rule set: the course, the targets, and where they stand."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from tables.blackjack.house.house_rules import House
from tables.houserules.models import RuleSet, RuleVersion
from trainer.drills.course import Course
from trainer.drills.marks import Goal, Mark, for_classes, read_marks
from trainer.drills.skill import Skill
from trainer.models import Attempt, Exercise, KindStanding, Lesson, SkillStanding

from . import classes, quick_reads
from .classes import Classroom
from .keys import Keys
from .material import course_of, goals_of, lessons_of, reaching, stock_goal


@dataclass(frozen=True)
class Trainee:
    """For one request: what it has read, it keeps."""

    user_id: int
    rule_set: RuleSet
    # An instructor tries out what they have set for their own classes.
    taught: Sequence[Classroom] = field(default=(), kw_only=True)
    # The id of the class whose rules they have chosen to work under.
    chosen_class: int | None = field(default=None, kw_only=True)

    @cached_property
    def classes(self) -> list[Classroom]:
        """The running classes on this rule set that they are in: the chosen, then the latest."""
        found = classes.school.joined(self.user_id, self.rule_set)
        return sorted(found, key=lambda each: each.pk != self.chosen_class)

    @property
    def material_classes(self) -> list[Classroom]:
        """Those whose targets, questions and exercises they get besides the house's."""
        return [*self.classes, *(each for each in self.taught if each not in self.classes)]

    @property
    def ruling_class(self) -> Classroom | None:
        """An instructor works under the rules of a class that they teach only by choosing it."""
        chosen = (each for each in self.taught if each.pk == self.chosen_class)
        return next(chosen, self.classes[0] if self.classes else None)

    @property
    def version(self) -> RuleVersion:
        """The one that their class keeps, or else the newest."""
        return self.ruling_class.rule_version if self.ruling_class else self.rule_set.current

    @property
    def own(self) -> dict[str, Any]:
        """Filters or fills any of the trainee's rows."""
        return {"user_id": self.user_id, "rule_set": self.rule_set}

    @property
    def house(self) -> House:
        return self.version.house

    @cached_property
    def keys(self) -> Keys:
        return Keys(self.version)

    @cached_property
    def course(self) -> Course:
        return course_of(self.rule_set, self.version, self.material_classes)

    @property
    def lessons(self) -> QuerySet[Lesson]:
        return lessons_of(self.rule_set.pk, self.material_classes)

    @property
    def exercises(self) -> QuerySet[Exercise]:
        return Exercise.objects.filter(reaching(self.rule_set.pk, self.material_classes))

    @property
    def attempts(self) -> QuerySet[Attempt]:
        return Attempt.objects.filter(**self.own)

    @property
    def kind_standings(self) -> QuerySet[KindStanding]:
        return KindStanding.objects.filter(**self.own)

    @cached_property
    def standings(self) -> dict[str, SkillStanding]:
        return {row.skill: row for row in SkillStanding.objects.filter(**self.own)}

    @cached_property
    def _kept(self) -> dict[str, tuple[SkillStanding, dict[str, KindStanding]]]:
        return {}

    def keep(self, standing: SkillStanding, kinds: dict[str, KindStanding]) -> None:
        """The rows that an answer is writing, so that its page need read none of them again."""
        self._kept[standing.skill] = standing, kinds
        vars(self).pop("standings", None)

    def standing(self, skill: Skill) -> SkillStanding | None:
        kept = self._kept.get(skill.name)
        return kept[0] if kept else self.standings.get(skill.name)

    def marks_by_kind(self, skill: Skill) -> dict[str, list[Mark]]:
        """Those that count under their rules."""
        kept, names = self._kept.get(skill.name), (self.user_id, self.rule_set.pk, skill.name)
        rows = kept[1] if kept else quick_reads.kind_standings(*names)
        return {kind: self.keys.counting(skill, read_marks(r.recent)) for kind, r in rows.items()}

    @cached_property
    def _targets(self) -> dict[str, Goal]:
        return goals_of(self.rule_set.pk, self.material_classes)

    def goal(self, skill: Skill) -> Goal:
        goal = self._targets.get(skill.name)
        return goal._replace(answers=skill.scored_answers) if goal else stock_goal(skill)

    def level(self, skill: Skill) -> int:
        """The level reached, or the nearest that these rules have."""
        standing, levels = self.standing(skill), self.course.levels(skill)
        reached = self.keys.level_reached(skill, standing.levels) if standing else 1
        return next((level for level in levels if level >= reached), levels[-1])

    def marks(self, skill: Skill) -> list[Mark]:
        """Those that count under their rules."""
        return self.keys.counting(skill, self.every_mark(skill))

    def every_mark(self, skill: Skill) -> list[Mark]:
        standing = self.standing(skill)
        marks = read_marks(standing.recent if standing else ())
        return for_classes(marks, [each.pk for each in self.material_classes])
