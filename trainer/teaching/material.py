"""The targets, questions and exercises that reach a trainee: the house's, and their classes'."""

from collections.abc import Sequence

from django.db.models import Q

from tables.houserules.models import RuleSet, RuleVersion

from ..drills.course import Course
from ..drills.skills.house_questions import HouseQuestions, Written
from ..marks import Goal
from ..models import HouseQuestion, Target
from ..school.models import SchoolClass


def reaching(rule_set_id: int, classes: Sequence[SchoolClass] = ()) -> Q:
    """Filters any of the three."""
    return Q(rule_set_id=rule_set_id) & (Q(school_class=None) | Q(school_class__in=classes))


def goals_of(rule_set_id: int, classes: Sequence[SchoolClass] = ()) -> dict[str, Goal]:
    """By skill. A class's target stands over the house's, and over those of classes after it."""
    weakest_first = [None, *(each.pk for each in reversed(classes))]
    rows = Target.objects.filter(reaching(rule_set_id, classes))
    in_order = sorted(rows, key=lambda row: weakest_first.index(row.school_class_id))
    return {row.skill: Goal(row.percent, row.milliseconds) for row in in_order}


def _skill_of(chosen: Q) -> HouseQuestions:
    rows = HouseQuestion.objects.filter(chosen)
    stored = rows.values_list("pk", "versions", "school_class", "is_for_exams")
    return HouseQuestions(tuple(Written.read(*row) for row in stored))


def course_of(
    rule_set: RuleSet, version: RuleVersion | None = None, classes: Sequence[SchoolClass] = ()
) -> Course:
    """For practice, and so without the questions that are for exams only."""
    own = _skill_of(reaching(rule_set.pk, classes) & Q(is_for_exams=False))
    return Course((version or rule_set.current).house, own=[own])


def course_of_class(school_class: SchoolClass) -> Course:
    """Under the version that the class keeps, which may not be the newest."""
    return course_of(school_class.rule_set, school_class.rule_version, [school_class])


def exam_questions_of(school_class: SchoolClass) -> HouseQuestions:
    return _skill_of(reaching(school_class.rule_set_id, [school_class]))
