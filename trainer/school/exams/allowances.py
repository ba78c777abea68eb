"""Extra time or another attempt for one trainee, and how many attempts they have left."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tables.lib.locks import exclusively

from .. import journal
from ..models import Allowance, Enrolment, Exam, JournalEntry, Recertification, Sitting
from .finishing import finish_if_over
from .outdated import still_counting

MOST_EXTRA_MINUTES = 600


class CannotGiveError(Exception):
    """Its message is for the instructor."""


class Attempts(NamedTuple):
    used: int
    allowed: int
    has_passed: bool

    @property
    def left(self) -> int:
        return max(0, self.allowed - self.used)


def sittings_of(exam: Exam, enrolment: Enrolment) -> QuerySet[Sitting]:
    return Sitting.objects.filter(exam=exam, enrolment=enrolment).order_by("number")


def allowances_of(exam: Exam, enrolment: Enrolment) -> QuerySet[Allowance]:
    return Allowance.objects.filter(exam=exam, enrolment=enrolment)


def fresh_starts(
    enrolments: QuerySet[Enrolment] | list[Enrolment],
) -> dict[tuple[int, int], Recertification]:
    """By enrolment and exam, the recertification before which no sitting counts."""
    standing = Recertification.objects.filter(enrolment__in=enrolments).standing()
    return {(each.enrolment_id, each.exam_id): each for each in standing}


def attempts_in(
    exam: Exam,
    sittings: Iterable[Sitting],
    given: Iterable[Allowance],
    fresh_start: Recertification | None = None,
) -> Attempts:
    """Of one trainee's sittings and allowances, those at this exam count."""
    if fresh_start:
        sittings = (each for each in sittings if each.started_at >= fresh_start.started_at)
        given = (each for each in given if each.given_at >= fresh_start.started_at)
    sat = [each for each in sittings if each.exam_id == exam.pk and not each.is_void]
    extra = sum(each.exam_id == exam.pk and each.minutes is None for each in given)
    return Attempts(len(sat), exam.attempts_allowed + extra, any(each.is_passed for each in sat))


def attempts_of(exam: Exam, enrolment: Enrolment) -> Attempts:
    counting = still_counting(enrolment.rule_version, sittings_of(exam, enrolment))
    fresh_start = fresh_starts([enrolment]).get((enrolment.pk, exam.pk))
    return attempts_in(exam, counting, allowances_of(exam, enrolment), fresh_start)


def recertifying_with(exam: Exam, enrolment: Enrolment) -> Recertification | None:
    """What opens the exam to this trainee alone."""
    return Recertification.objects.under_way().filter(exam=exam, enrolment=enrolment).first()


def minutes_for_next(given: Iterable[Allowance]) -> int:
    """What a new sitting gets of one trainee's allowances at one exam, oldest first."""
    standing = _standing(given)
    return (standing.minutes or 0) if standing else 0


def _standing(given: Iterable[Allowance]) -> Allowance | None:
    ahead = [each for each in given if each.minutes is not None and each.sitting_id is None]
    return ahead[-1] if ahead else None


def used_by(sitting: Sitting) -> list[Allowance]:
    """Those that gave this sitting its extra time, or allowed it at all."""
    given = list(allowances_of(sitting.exam, sitting.enrolment).select_related("given_by"))
    before = [each for each in given if each.given_at <= sitting.started_at]
    found = [each for each in given if each.sitting_id == sitting.pk]
    if (standing := _standing(before)) and standing.minutes:
        found.insert(0, standing)
    if sitting.is_extra_attempt:
        earlier = sittings_of(sitting.exam, sitting.enrolment).filter(number__lt=sitting.number)
        if again := sitting.recertification:
            earlier = earlier.filter(started_at__gte=again.started_at)
            before = [each for each in before if each.given_at >= again.started_at]
        taken = sum(each.is_extra_attempt and not each.is_void for each in earlier)
        found[:0] = [each for each in before if each.minutes is None][taken : taken + 1]
    return found


def state_of(exam: Exam, enrolment: Enrolment) -> str:
    """A form quotes this, so that a second press or a second instructor does not give twice."""
    running = sittings_of(exam, enrolment).filter(finished_at=None).first()
    return f"{allowances_of(exam, enrolment).count()} {running.pk if running else ''}".strip()


def give(
    by: Any, exam: Exam, enrolment: Enrolment, minutes: int | None, reason: str, seen: str
) -> Allowance:
    """With no `minutes`, another attempt. Raises CannotGiveError."""
    if by.pk == enrolment.user_id:
        raise CannotGiveError(_("Someone else must give you extra time or another attempt."))
    with exclusively("exam", exam.pk):
        sittings = sittings_of(exam, enrolment)
        running = sittings.filter(finished_at=None).first()
        if running:
            finish_if_over(running)
        if seen != state_of(exam, enrolment):
            raise CannotGiveError(
                _("Something changed while this page was open. Check what it says now.")
            )
        if attempts_of(exam, enrolment).has_passed:
            raise CannotGiveError(_("This trainee has passed the exam."))
        extended = running if minutes is not None else None
        if extended:
            _extend(extended, minutes or 0)
        kinds = JournalEntry.Action
        action = kinds.EXTRA_ATTEMPT if minutes is None else kinds.EXTRA_TIME
        told = {"exam": exam.title, "extra_minutes": minutes, "reason": reason}
        journal.log(by, action, enrolment.user, **told)
        return Allowance.objects.create(
            exam=exam,
            enrolment=enrolment,
            sitting=extended,
            minutes=minutes,
            reason=reason,
            given_by=by,
        )


def _extend(sitting: Sitting, minutes: int) -> None:
    if not minutes:
        raise CannotGiveError(_("Time cannot be taken from a sitting that has started."))
    if sitting.extra_minutes + minutes > MOST_EXTRA_MINUTES:
        text = _("A sitting can have at most %(minutes)s extra minutes.")
        raise CannotGiveError(text % {"minutes": MOST_EXTRA_MINUTES})
    sitting.extra_minutes += minutes
    sitting.deadline += timedelta(minutes=minutes)
    sitting.save(update_fields=["extra_minutes", "deadline"])
