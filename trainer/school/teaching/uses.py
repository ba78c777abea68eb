"""What depends on a question or a lesson, to be told before it is changed or deleted."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q, QuerySet

from trainer.drills.skills.house_questions import kind_of
from trainer.models import HouseQuestion, Lesson
from trainer.models.practice import OF_WRITTEN_SKILLS
from trainer.school.exams.finishing import finish_overdue
from trainer.school.exams.terms import Terms
from trainer.school.models import Assignment, Exam, Sitting, SittingQuestion

from .shelf import Shelf


class ExamUse(NamedTuple):
    """It has `asked` for so many questions, and without this one has `left` to draw on."""

    exam: Exam
    asked: int
    left: int


class Uses(NamedTuple):
    exams: list[ExamUse]
    sittings: int
    # Each with the number of other questions that its class can practise.
    assignments: list[tuple[Assignment, int]]

    @property
    def left_empty(self) -> list[Exam | Assignment]:
        exams = [use.exam for use in self.exams if not use.left]
        return [*exams, *(each for each, left in self.assignments if not left)]


def finish_overdue_sittings(shelf: Shelf) -> None:
    """A sitting that is over is marked by the questions as they stood then."""
    finish_overdue(Sitting.objects.filter(exam__school_class__in=shelf.classes_reached))


def open_sittings_with(questions: Iterable[HouseQuestion]) -> int:
    kinds = [kind_of(each.pk, each.school_class_id) for each in questions]
    asked = SittingQuestion.objects.filter(OF_WRITTEN_SKILLS, sitting__finished_at=None)
    return asked.filter(kind__in=kinds).values("sitting").distinct().count()


def uses_of(shelf: Shelf, question: HouseQuestion) -> Uses:
    others = HouseQuestion.objects.filter(lesson=question.lesson_id).exclude(pk=question.pk)
    uses = _uses(shelf, question.skill_name, others, open_sittings_with([question]))
    return uses._replace(assignments=[]) if question.is_for_exams else uses


def uses_of_lesson(shelf: Shelf, lesson: Lesson) -> Uses:
    sittings = open_sittings_with(lesson.questions.all())
    return _uses(shelf, lesson.skill_name, HouseQuestion.objects.none(), sittings)


def _uses(shelf: Shelf, skill: str, others: QuerySet[HouseQuestion], sittings: int) -> Uses:
    running = shelf.classes_reached.filter(is_archived=False)
    exams = [
        ExamUse(exam, section.count, others.filter(_reaching(exam)).count())
        for exam in Exam.objects.filter(school_class__in=running).select_related("school_class")
        for section in Terms.from_json(exam.terms).sections
        if section.skill == skill
    ]
    assigned = Assignment.objects.filter(school_class__in=running, skill=skill)
    assignments = [
        (each, others.filter(_reaching(each), is_for_exams=False).count())
        for each in assigned.select_related("school_class")
    ]
    return Uses(exams, sittings, assignments)


def _reaching(row: Exam | Assignment) -> Q:
    return Shelf.of_class(row.school_class).with_the_house
