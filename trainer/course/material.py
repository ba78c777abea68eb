"""The targets, questions and exercises that reach a trainee: the house's, and their classes'."""

from collections.abc import Iterator, Sequence

from django.db.models import Q

from tables.houserules.models import RuleSet, RuleVersion
from trainer.drills.course import Course, all_skills
from trainer.drills.marks import USUAL_PERCENT, Goal
from trainer.drills.skill import Skill
from trainer.drills.skills.house_questions import (
    OF_A_CLASS,
    HouseQuestions,
    Written,
    kind_of,
    kinds_of_class,
)
from trainer.models import HouseQuestion

from . import quick_reads
from .classes import Classroom


def reaching(rule_set_id: int, classes: Sequence[Classroom] = ()) -> Q:
    """Filters any of the three."""
    theirs = Q(school_class__in=[each.pk for each in classes])
    return Q(rule_set_id=rule_set_id) & (Q(school_class=None) | theirs)


def stock_goal(skill: Skill) -> Goal:
    return Goal(USUAL_PERCENT, skill.target_milliseconds)


def goals_of(rule_set_id: int, classes: Sequence[Classroom] = ()) -> dict[str, Goal]:
    """By skill. A class's target stands over the house's, and over those of classes after it."""
    weakest_first = [None, *(each.pk for each in reversed(classes))]
    rows = quick_reads.targets(rule_set_id, [each.pk for each in classes])
    goals = {name: stock_goal(skill) for name, skill in all_skills().items()}
    for row in sorted(rows, key=lambda row: weakest_first.index(row.school_class_id)):
        if under := goals.get(row.skill):
            percent, time = row.percent or under.percent, row.milliseconds or under.milliseconds
            goals[row.skill] = Goal(percent, time)
    return goals


def _skill_of(chosen: Q) -> HouseQuestions:
    rows = HouseQuestion.objects.filter(chosen)
    stored = rows.values_list("pk", "versions", "school_class", "is_for_exams")
    return HouseQuestions(tuple(Written.read(*row) for row in stored))


def course_of(
    rule_set: RuleSet, version: RuleVersion | None = None, classes: Sequence[Classroom] = ()
) -> Course:
    """For practice, and so without the questions that are for exams only."""

    def own() -> Iterator[HouseQuestions]:
        yield _skill_of(reaching(rule_set.pk, classes) & Q(is_for_exams=False))

    return Course((version or rule_set.current).house, own=own())


def course_of_class(school_class: Classroom) -> Course:
    """Under the version that the class keeps, which may not be the newest."""
    return course_of(school_class.rule_set, school_class.rule_version, [school_class])


def exam_questions_of(school_class: Classroom) -> HouseQuestions:
    return _skill_of(reaching(school_class.rule_set_id, [school_class]))


def kinds_for_exams() -> set[str]:
    """A question may have been practised before it was kept for exams."""
    rows = HouseQuestion.objects.filter(is_for_exams=True)
    return {kind_of(*row) for row in rows.values_list("pk", "school_class")}


def of_other_classes(class_id: int) -> Q:
    """Filters answers and tallies: those to questions that this class's instructor may not read."""
    return Q(kind__startswith=OF_A_CLASS) & ~Q(kind__startswith=kinds_of_class(class_id))
