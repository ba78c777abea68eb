"""A class's standings in skills, without their marks wherever the scores will do."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Case, F, Q, QuerySet, When

from trainer.course.keys import Keys
from trainer.drills.skill import Skill
from trainer.models.practice import OF_WRITTEN_SKILLS

from .models import SchoolClass


def scored_standings(
    school_class: SchoolClass, keys: Keys, skills: Iterable[Skill]
) -> QuerySet[Any]:
    """To be filtered by user. Where `marks` is None, `scores` sums up those that count."""
    # A standing that was last saved before scores were kept has only its marks.
    # Where a skill has had other keys, its scores may be of both, and those of house
    # questions may be of several classes. A lesson is judged by fewer answers.
    mixed = [skill.name for skill in skills if keys.other_versions(skill)]
    unscored = Q(scores__isnull=True) | Q(skill__in=mixed) | OF_WRITTEN_SKILLS
    marks = Case(When(unscored, then=F("recent")))
    standings: QuerySet[Any] = school_class.skill_standings.annotate(marks=marks)
    return standings
