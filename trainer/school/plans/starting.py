"""Giving a new class what a plan holds, and foreseeing what that would be."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from django.utils import timezone
from django.utils.translation import ngettext

from tables.houserules.models import RuleSet
from trainer.drills.skills.house_questions import HouseQuestions
from trainer.drills.skills.lessons import skill_name_of
from trainer.models import HouseQuestion

from ..assignments.weeks import day_after
from ..models import Assignment, Exam, JournalEntry, SchoolClass
from ..teaching.copying import add_material
from ..teaching.manual.snapshots import titles_of
from ..teaching.shelf import Shelf
from .content import Content
from .fitting import Fitting, Written

# How many questions there are, by their skill and by whether they are for exams only.
Sizes = Counter[tuple[str, bool]]


def _sizes_on(shelf: Shelf) -> Sizes:
    rows = HouseQuestion.objects.filter(shelf.with_the_house).values_list("lesson", "is_for_exams")
    return Counter(
        (skill_name_of(lesson) if lesson else HouseQuestions.name, is_secret)
        for lesson, is_secret in rows
    )


def _written(names: Iterable[tuple[str, str]], sizes: Sizes) -> dict[str, Written]:
    """`names` pairs each lesson's name in the plan with its name in the class."""
    return {
        old: Written(new, sizes[new, False], sizes[new, False] + sizes[new, True])
        for old, new in [*names, (HouseQuestions.name, HouseQuestions.name)]
    }


def begin(actor: Any, school_class: SchoolClass, name: str, fitting: Fitting) -> None:
    """Inside the transaction that makes the class, which must have its start date."""
    shelf, start = Shelf.of_class(school_class), school_class.starts_on
    assert start is not None
    _copied, lessons = add_material(fitting.material, shelf, actor.pk)
    content = fitting.fitted(_written(lessons.skills.items(), _sizes_on(shelf)))
    Assignment.objects.bulk_create(
        Assignment(
            school_class=school_class,
            **task.target,
            opens_on=None if task.opens is None else day_after(start, task.opens),
            due=day_after(start, task.due),
        )
        for task in content.tasks
    )
    Exam.objects.bulk_create(
        Exam(
            school_class=school_class,
            title=exam.title,
            terms=exam.terms.to_json(),
            attempts_allowed=exam.attempts,
            planned_on=None if exam.day is None else day_after(start, exam.day),
        )
        for exam in content.exams
    )
    shelf.log(actor, JournalEntry.Action.PLAN_USED, title=name)


def foresee(fitting: Fitting, rule_set: RuleSet) -> Content:
    """What a new class under the rule set would get, with its lessons under the plan's names."""
    house, material = Shelf(rule_set), fitting.material
    of_the_house = list(house.lessons.defer("texts"))
    sizes = _sizes_on(house)
    sizes.update((HouseQuestions.name, each["is_for_exams"]) for each in material.questions)
    for saved in material.lessons:
        name, titles = saved["skill"], titles_of(saved["titles"])
        if any(each.skill_name == name for each in of_the_house):
            continue
        if same := next((each for each in of_the_house if titles & titles_of(each.titles)), None):
            sizes.update({(name, kept): sizes[same.skill_name, kept] for kept in (False, True)})
        else:
            sizes.update((name, each["is_for_exams"]) for each in saved.get("questions", ()))
    return fitting.fitted(_written(((e["skill"], e["skill"]) for e in material.lessons), sizes))


def already_overdue(school_class: SchoolClass) -> list[str]:
    """A note, for a class whose start is in the past."""
    count = school_class.assignments.filter(due__lt=timezone.localdate()).count()
    told = ngettext(
        "%(count)s assignment is overdue already. You can change the start date on the "
        "Assignments tab.",
        "%(count)s assignments are overdue already. You can change the start date on the "
        "Assignments tab.",
        count,
    )
    return [told % {"count": count}] if count else []
