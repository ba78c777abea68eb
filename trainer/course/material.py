"""The targets, lessons, questions and exercises of a trainee: the house's and their classes'."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime

from django.db.models import F, Q, QuerySet

from tables.houserules.models import RuleSet, RuleVersion
from trainer.drills.course import Course, all_skills, skill_called
from trainer.drills.marks import USUAL_PERCENT, Goal
from trainer.drills.skill import Skill
from trainer.drills.skills.house_questions import (
    OF_A_CLASS,
    HouseQuestions,
    Written,
    kind_of,
    kinds_of_class,
)
from trainer.drills.skills.lessons import LessonQuestions, Titles, lesson_number, read_titles
from trainer.models import HouseQuestion, Lesson

from . import quick_reads
from .classes import Classroom


def reaching(rule_set_id: int, classes: Sequence[Classroom] = ()) -> Q:
    """Filters any of the four."""
    theirs = Q(school_class__in=[each.pk for each in classes])
    return Q(rule_set_id=rule_set_id) & (Q(school_class=None) | theirs)


def lessons_of(rule_set_id: int, classes: Sequence[Classroom] = ()) -> QuerySet[Lesson]:
    """In the order of the course."""
    return Lesson.objects.filter(reaching(rule_set_id, classes), is_deleted=False)


def skill_named(name: str, until: datetime | None = None) -> Skill | None:
    """For its title and its goal, whether or not any course has it now. See `course_of`."""
    if (number := lesson_number(name)) is None:
        return all_skills().get(name)
    lesson = Lesson.objects.defer("texts").filter(pk=number).first()
    return ((until and lesson.as_it_was(until)) or lesson.as_it_is()) if lesson else None


def stock_goal(skill: Skill) -> Goal:
    return Goal(USUAL_PERCENT, skill.target_milliseconds, skill.scored_answers)


def goals_of(rule_set_id: int, classes: Sequence[Classroom] = ()) -> dict[str, Goal]:
    """Of the skills that have targets.

    A class's target stands over the house's, and over those of classes after it.
    """
    weakest_first = [None, *(each.pk for each in reversed(classes))]
    rows = quick_reads.targets(rule_set_id, [each.pk for each in classes])
    goals: dict[str, Goal] = {}
    for row in sorted(rows, key=lambda row: weakest_first.index(row.school_class_id)):
        if row.skill in all_skills() or lesson_number(row.skill):
            under = goals.get(row.skill) or stock_goal(skill_called(row.skill))
            percent, time = row.percent or under.percent, row.milliseconds or under.milliseconds
            goals[row.skill] = Goal(percent, time)
    return goals


_WRITTEN = ("pk", "versions", "school_class", "is_for_exams")


def _skills_of(chosen: Q) -> Iterator[HouseQuestions]:
    """The lessons in their order, and then the questions that have none. It is one query."""
    rows = HouseQuestion.objects.filter(chosen).order_by(
        F("school_class_id").asc(nulls_first=True), "lesson__place", "lesson_id", "pk"
    )
    by_lesson: dict[tuple[int | None, Titles], list[Written]] = defaultdict(list)
    for number, titles, *row in rows.values_list("lesson", "lesson__titles", *_WRITTEN):
        by_lesson[number, read_titles(titles or {})].append(Written.read(*row))
    for (number, titles), written in by_lesson.items():
        if number:
            yield LessonQuestions(tuple(written), number, titles)
    yield HouseQuestions(tuple(sorted(by_lesson[None, ()], key=lambda one: one.number)))


def course_of(
    rule_set: RuleSet,
    version: RuleVersion | None = None,
    classes: Sequence[Classroom] = (),
    until: datetime | None = None,
) -> Course:
    """For practice, and so without the questions that are for exams only.

    A record that ran `until` some moment has the lessons as they were then.
    """
    theirs = reaching(rule_set.pk, classes)

    def own() -> Iterator[HouseQuestions]:
        practised = theirs & Q(is_for_exams=False)
        if until:
            lessons = Lesson.objects.filter(theirs).defer("texts")
            yield from filter(None, (each.as_it_was(until) for each in lessons))
            practised &= Q(lesson=None)
        yield from _skills_of(practised)

    return Course((version or rule_set.current).house, own=own())


def course_of_class(school_class: Classroom) -> Course:
    """Under the version that the class keeps, which may not be the newest."""
    version, until = school_class.rule_version, school_class.archived_at
    return course_of(school_class.rule_set, version, [school_class], until)


def exam_skills_of(school_class: Classroom) -> Iterator[HouseQuestions]:
    return _skills_of(reaching(school_class.rule_set_id, [school_class]))


def exam_questions_of(school_class: Classroom) -> HouseQuestions:
    """Of all lessons as one, since a question that is moved to another is the same question."""
    rows = HouseQuestion.objects.filter(reaching(school_class.rule_set_id, [school_class]))
    return HouseQuestions(tuple(Written.read(*row) for row in rows.values_list(*_WRITTEN)))


def kinds_for_exams() -> set[str]:
    """A question may have been practised before it was kept for exams."""
    rows = HouseQuestion.objects.filter(is_for_exams=True)
    return {kind_of(*row) for row in rows.values_list("pk", "school_class")}


def of_other_classes(class_id: int) -> Q:
    """Filters answers and tallies: those to questions that this class's instructor may not read."""
    return Q(kind__startswith=OF_A_CLASS) & ~Q(kind__startswith=kinds_of_class(class_id))
