"""The exams that a trainee can sit now."""

from typing import NamedTuple

from ..models import Allowance, Enrolment, Exam, Recertification, Sitting
from .allowances import attempts_in, fresh_starts
from .outdated import still_counting


class OpenExam(NamedTuple):
    """With a `recertification`, it is open to them whether or not it is to the class."""

    exam: Exam
    attempts_left: int
    is_running: bool
    recertification: Recertification | None


def open_exams_of(user_id: int) -> list[OpenExam]:
    """One that is running comes first. Call `finish_overdue` beforehand."""
    own = Enrolment.objects.filter(user=user_id, left_at=None, school_class__is_archived=False)
    exams = Exam.objects.filter(school_class__in=own.values("school_class"))
    if not (listed := list(exams.select_related("school_class__rule_version"))):
        return []
    sittings = list(Sitting.objects.filter(enrolment__in=own))
    given = list(Allowance.objects.filter(enrolment__in=own))
    starts = {each.exam_id: each for each in fresh_starts(own).values()}
    found = []
    for exam in listed:
        sat, start = [each for each in sittings if each.exam_id == exam.pk], starts.get(exam.pk)
        counting = still_counting(exam.school_class.rule_version, sat)
        attempts = attempts_in(exam, counting, given, start)
        is_running = any(each.finished_at is None for each in sat)
        owed = start if start and start.is_unfinished else None
        if is_running or ((exam.is_open or owed) and attempts.left and not attempts.has_passed):
            found.append(OpenExam(exam, attempts.left, is_running, owed))
    return sorted(found, key=lambda each: not each.is_running)
