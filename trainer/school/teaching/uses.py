"""What depends on a question, to be told before it is changed or deleted."""

from typing import NamedTuple

from django.db.models import Q

from trainer.drills.skills.house_questions import HouseQuestions, kind_of
from trainer.models import HouseQuestion
from trainer.school.exams.terms import Terms
from trainer.school.models import Assignment, Exam, Sitting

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


def open_sittings_with(question: HouseQuestion) -> int:
    kind = kind_of(question.pk, question.school_class_id)
    asking = Sitting.objects.filter(questions__skill=HouseQuestions.name, questions__kind=kind)
    return asking.filter(finished_at=None).distinct().count()


def uses_of(shelf: Shelf, question: HouseQuestion) -> Uses:
    running = shelf.classes_reached.filter(is_archived=False)
    others = HouseQuestion.objects.exclude(pk=question.pk)
    exams = [
        ExamUse(exam, section.count, others.filter(_reaching(exam)).count())
        for exam in Exam.objects.filter(school_class__in=running).select_related("school_class")
        for section in Terms.from_json(exam.terms).sections
        if section.skill == HouseQuestions.name
    ]
    assigned = Assignment.objects.filter(school_class__in=running, skill=HouseQuestions.name)
    assignments = [
        (each, others.filter(_reaching(each), is_for_exams=False).count())
        for each in ([] if question.is_for_exams else assigned.select_related("school_class"))
    ]
    return Uses(exams, open_sittings_with(question), assignments)


def _reaching(row: Exam | Assignment) -> Q:
    return Shelf.of_class(row.school_class).with_the_house
