"""Starting a sitting once, keeping one question open, and taking its first answer."""

from dataclasses import replace
from datetime import datetime, timedelta
from random import Random

from django.utils import timezone
from django.utils.translation import gettext as _

from tables.houserules.analysis.analyses import strategy_of
from tables.lib.locks import exclusively
from tables.lib.storage import writing
from trainer.course.practice.asking import grading_of
from trainer.course.practice.timing import milliseconds_between, unexplained
from trainer.drills.answers import Reply
from trainer.seat.dealing import Mode
from trainer.shifts import service

from ..models import Enrolment, Exam, Sitting, SittingQuestion
from ..overview.heat import as_trainee
from .allowances import allowances_of, attempts_of, minutes_for_next, recertifying_with, sittings_of
from .as_attempts import as_attempt
from .corrections import waiting_questions
from .finishing import finish, finish_if_over, finish_overdue, lock
from .paper import course_for, draw, unfit_sections
from .terms import Terms


class CannotStartError(Exception):
    """Its message is for the trainee."""


def why_not(exam: Exam, enrolment: Enrolment) -> str:
    """Why no new sitting may start, or nothing if one may."""
    attempts = attempts_of(exam, enrolment)
    if attempts.has_passed:
        return _("You have passed this exam.")
    if not attempts.left:
        return _("You have used all your attempts.")
    if enrolment.left_at or not (exam.can_be_started or recertifying_with(exam, enrolment)):
        return _("This exam is not open.")
    return ""


def start(exam: Exam, enrolment: Enrolment, number: int | None = None) -> Sitting:
    """The running sitting, or else a new one. Raises CannotStartError.

    `number` is the attempt that was asked for, so that a resent request uses up no other.
    """
    sittings = sittings_of(exam, enrolment)
    finish_overdue(sittings)

    def earlier() -> Sitting | None:
        found = next((s for s in sittings.all() if not s.finished_at or s.number == number), None)
        if not found and (reason := why_not(exam, enrolment)):
            raise CannotStartError(reason)
        return found

    if found := earlier():
        return found
    # Anything slow is done before the write lock is taken and the clock starts.
    terms, version = _terms_now(exam, enrolment), exam.school_class.rule_version
    questions = _questions(exam, enrolment, terms)
    if terms.audition:
        strategy_of(version)
    with exclusively("exam", exam.pk):
        enrolment.refresh_from_db(fields=["left_at"])
        try:
            exam.refresh_from_db(fields=["is_open", "attempts_allowed"])
        except Exam.DoesNotExist:
            raise CannotStartError(_("This exam is not open.")) from None
        if found := earlier():
            return found
        now, extra = timezone.now(), minutes_for_next(allowances_of(exam, enrolment))
        sitting = Sitting.objects.create(
            exam=exam,
            enrolment=enrolment,
            number=sittings.count() + 1,
            title=exam.title,
            terms=terms.to_json(),
            rule_version=version,
            recertification=recertifying_with(exam, enrolment),
            started_at=now,
            deadline=now + timedelta(minutes=terms.minutes + extra),
            extra_minutes=extra,
            is_extra_attempt=attempts_of(exam, enrolment).used >= exam.attempts_allowed,
        )
        for question in questions:
            question.sitting = sitting
        SittingQuestion.objects.bulk_create(questions)
    return sitting


def _terms_now(exam: Exam, enrolment: Enrolment) -> Terms:
    """With the speed standard turned into times, so that later targets do not move it."""
    terms = Terms.from_json(exam.terms).under(exam.school_class.rule_version.house.rules)
    terms = replace(terms, sections=tuple(each.with_titles() for each in terms.sections))
    if terms.time_percent is None:
        return terms
    goal, share = as_trainee(exam.school_class, enrolment.user_id).goal, terms.time_percent
    timed = (
        replace(each, milliseconds=goal(each.taught).milliseconds * share // 100)
        for each in terms.sections
    )
    return replace(terms, sections=tuple(timed))


def _questions(exam: Exam, enrolment: Enrolment, terms: Terms) -> list[SittingQuestion]:
    course = course_for(exam.school_class)
    if unfit_sections(course, terms):
        raise CannotStartError(
            _("This exam no longer fits the class’s rules. Tell your instructor.")
        )
    met = SittingQuestion.objects.filter(sitting__exam=exam, sitting__enrolment=enrolment)
    drawn = draw(course, terms, exam.pk, list(met.values_list("given", flat=True)), Random())
    return [
        SittingQuestion(number=number, skill=skill, kind=each.kind, given=each.given, key=each.key)
        for number, (skill, each) in enumerate(drawn, 1)
    ]


def _is_running(sitting: Sitting) -> bool:
    """Inside `writing`. A sitting that is found to be over is finished here."""
    finish_if_over(sitting)
    return sitting.finished_at is None and timezone.now() < sitting.deadline


def open_question(sitting: Sitting) -> SittingQuestion | None:
    """Its time runs from when it is first shown. None once only the audition is left, or less."""
    with writing():
        if not _is_running(sitting):
            return None
        question = waiting_questions(sitting).first()
        if question is None and not sitting.terms["audition"]:
            finish(sitting)
        if question and question.asked_at is None:
            question.asked_at = timezone.now()
            question.save(update_fields=["asked_at"])
    return question


def answer(
    sitting: Sitting,
    question: SittingQuestion,
    reply: Reply,
    arrived_at: datetime | None = None,
    on_screen: int | None = None,
) -> bool:
    """False if it was not taken: it came late, or its question was not the open one, as shown."""
    arrived_at = arrived_at or timezone.now()
    graded = grading_of(as_attempt(sitting, question), reply)
    with writing():
        lock(sitting)
        if sitting.finished_at or arrived_at >= sitting.deadline:
            finish_if_over(sitting)
            return False
        waiting = waiting_questions(sitting)
        as_shown = waiting.exclude(asked_at=None).filter(pk=question.pk, asked_at=question.asked_at)
        is_taken = as_shown.update(
            **graded,
            answered_at=arrived_at,
            **_timing(sitting, question.asked_at or arrived_at, arrived_at, on_screen),
        )
        if not (sitting.terms["audition"] or waiting.exists()):
            finish(sitting, arrived_at)
    return bool(is_taken)


def _timing(
    sitting: Sitting, asked_at: datetime, arrived_at: datetime, on_screen: int | None
) -> dict[str, int | None]:
    down = sitting.time_down(asked_at, arrived_at)
    waited = milliseconds_between(asked_at + down, arrived_at)
    return {
        "on_screen": on_screen,
        "milliseconds_down": down // timedelta(milliseconds=1),
        "milliseconds_stalled": 0 if on_screen is None else unexplained(waited, on_screen),
    }


def begin_audition(sitting: Sitting) -> None:
    """Only after the last question, and only once."""
    audition = Terms.from_json(sitting.terms).audition
    if audition is None:
        return
    # The players' chart may have to be read, which is not done under the write lock.
    strategy_of(sitting.rule_version)
    with writing():
        if not _is_running(sitting) or sitting.shift_id:
            return
        if waiting_questions(sitting).exists():
            return
        sitting.shift = service.start(
            sitting.enrolment.user_id,
            sitting.rule_version,
            Mode.AUDITION,
            audition.options,
            incidents=audition.incidents,
        )
        sitting.save(update_fields=["shift"])
