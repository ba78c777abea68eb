"""What a class gets wrong most often, from the running tallies."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Case, Count, F, Max, Sum, Value, When
from django_stubs_ext import StrOrPromise

from trainer.course.keys import Keys
from trainer.course.material import of_other_classes
from trainer.course.practice.attempt_words import Answered
from trainer.drills.course import Course
from trainer.drills.skill import Skill
from trainer.models import Attempt, MistakeTally

from ..models import SchoolClass

MOST_SHOWN = 6


class CommonMistake(NamedTuple):
    skill: Skill
    kind_title: StrOrPromise
    times: int
    trainees: int
    example: Answered


def _kind_title(course: Course, skill_name: str, kind_name: str) -> StrOrPromise:
    found = course.find(skill_name, kind_name)
    return found[1].title if found else ""


def common_mistakes(
    school_class: SchoolClass, course: Course, keys: Keys, withheld: Collection[str] = ()
) -> list[CommonMistake]:
    """`withheld` are kinds of question to leave out."""
    if school_class.archived_at:
        # The tallies have gone on counting.
        return []
    skills = {skill.name: skill for skill in course.skills}
    tallies = MistakeTally.objects.filter(
        keys.same_for_own_skill,
        rule_set_id=school_class.rule_set_id,
        user__in=school_class.members.values("user"),
    ).exclude(of_other_classes(school_class.pk))
    # A named mistake is the same in any kind of question. The others have only their kind.
    alike = tallies.annotate(topic=Case(When(code="", then=F("kind")), default=Value("")))
    groups = list(
        alike.filter(skill__in=skills)
        .exclude(kind__in=withheld)
        .values("skill", "code", "topic")
        .annotate(total=Sum("times"), trainees=Count("user", distinct=True), latest=Max("example"))
        .order_by("-total", "-latest")[:MOST_SHOWN]
    )
    examples = Attempt.objects.select_related("rule_version").in_bulk([g["latest"] for g in groups])
    return [
        CommonMistake(
            skill=skills[group["skill"]],
            kind_title=_kind_title(course, group["skill"], group["topic"]),
            times=group["total"],
            trainees=group["trainees"],
            example=Answered(examples[group["latest"]]),
        )
        for group in groups
        if examples[group["latest"]].rule_version.is_readable
    ]
