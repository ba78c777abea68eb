"""A plan week by week, as a class under one rule set would get it."""

from collections import defaultdict
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django_stubs_ext import StrOrPromise

from tables.houserules.models import RuleSet
from trainer.drills.skills.lessons import lesson_number

from ..assignments.weeks import DAYS, Week
from ..assignments.words import title_of
from ..exams.words import SPEEDS, fatal_mistakes
from ..models import Assignment, SchoolClass
from .content import Content, PlannedExam, Task


class Line(NamedTuple):
    title: str
    when: str
    assignment: Assignment
    is_a_lesson: bool


class ExamLine(NamedTuple):
    exam: PlannedExam
    when: str
    # Each section's title, level and number of questions.
    sections: list[tuple[str, int, int]]

    @property
    def speed(self) -> StrOrPromise:
        return SPEEDS[self.exam.terms.time_percent]

    @property
    def fatal(self) -> list[StrOrPromise]:
        return fatal_mistakes(self.exam.terms)


class Part(NamedTuple):
    """Exams with no day are in a last part, with no `week`."""

    week: Week | None
    theme: StrOrPromise
    lines: list[Line]
    exams: list[ExamLine]


def _day_text(days: int, within: Week) -> str:
    if days < 0:
        told = ngettext("%(days)s day before the start", "%(days)s days before the start", -days)
        return told % {"days": -days}
    week, day = Week.of(days), days % DAYS + 1
    if week == within:
        return _("day %(day)s") % {"day": day}
    return _("week %(week)s, day %(day)s") % {"week": week.number, "day": day}


def _line(content: Content, task: Task, school_class: SchoolClass) -> Line:
    assignment, week = Assignment(school_class=school_class, **task.target), Week.of(task.due)
    is_a_lesson = lesson_number(assignment.skill) is not None
    title = content.title_of(assignment.skill) if is_a_lesson else title_of(assignment)
    due = _day_text(task.due, week)
    if task.opens is None:
        when = _("Open at once · Due: %(due)s") % {"due": due}
    else:
        when = _("Opens: %(opens)s · Due: %(due)s") % {
            "opens": _day_text(task.opens, week),
            "due": due,
        }
    return Line(title, when, assignment, is_a_lesson)


def parts_of(content: Content, rule_set: RuleSet, themes: dict[int, StrOrPromise]) -> list[Part]:
    imagined = SchoolClass(rule_set=rule_set, rule_version=rule_set.current)
    lines: dict[Week | None, list[Line]] = defaultdict(list)
    exams: dict[Week | None, list[ExamLine]] = defaultdict(list)
    for task in content.tasks:
        lines[Week.of(task.due)].append(_line(content, task, imagined))
    for exam in content.exams:
        sections = [(content.title_of(s.skill), s.level, s.count) for s in exam.terms.sections]
        if exam.day is None:
            exams[None].append(ExamLine(exam, "", sections))
        else:
            week = Week.of(exam.day)
            exams[week].append(ExamLine(exam, _day_text(exam.day, week), sections))
    weeks = sorted({*lines, *exams}, key=lambda week: (week is None, week))
    return [
        Part(week, themes.get(week.number, "") if week else "", lines[week], exams[week])
        for week in weeks
    ]
