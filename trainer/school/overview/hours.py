"""Active practice: time on questions and in the dealer's seat, under the class's rule set."""

from collections.abc import Iterable, Mapping
from functools import cache

from django.db.models import QuerySet, Sum

from trainer.course.practice.timing import stored_timing
from trainer.drills.course import skill_called
from trainer.models import DayTally, Shift

from ..models import Enrolment
from .heat import as_enrolled

# A round that takes longer was left standing, and counts as taking this long.
LONGEST_ROUND_MILLISECONDS = 10 * 60_000


def practice_shifts(enrolment: Enrolment) -> QuerySet[Shift]:
    """Those that have ended. An exam's audition is no practice."""
    shifts = Shift.objects.filter(
        user_id=enrolment.user_id,
        rule_set_id=enrolment.school_class.rule_set_id,
        summary__isnull=False,
        sitting__isnull=True,
    )
    return shifts.filter(ended_at__lte=enrolment.ended_at) if enrolment.ended_at else shifts


def drill_milliseconds(enrolment: Enrolment) -> int:
    if enrolment.ended_at:
        # A day's tally cannot say what came after the moment of leaving.
        trainee = as_enrolled(enrolment)
        goal = cache(lambda name: trainee.goal(skill_called(name)))
        answers = trainee.attempts.filter(answered_at__lte=enrolment.ended_at)
        timed = answers.only("skill", "asked_at", "answered_at", "milliseconds").iterator()
        return sum(stored_timing(each, goal(each.skill)).milliseconds for each in timed)
    days = DayTally.objects.filter(
        user_id=enrolment.user_id, rule_set_id=enrolment.school_class.rule_set_id
    )
    return int(days.aggregate(spent=Sum("milliseconds", default=0))["spent"])


def shift_milliseconds(enrolment: Enrolment) -> int:
    return _spent_in(practice_shifts(enrolment))


def partial_milliseconds(enrolment: Enrolment) -> int:
    """In the shifts that left some of the work to the automatic dealer."""
    return _spent_in(practice_shifts(enrolment).filter(options__automatic__0__isnull=False))


def _spent_in(shifts: QuerySet[Shift]) -> int:
    times = shifts.values_list("summary__milliseconds", "summary__rounds")
    return sum((spent or 0) - _idle(rounds or ()) for spent, rounds in times)


def _idle(rounds: Iterable[Mapping[str, int]]) -> int:
    times = (each.get("milliseconds_in_all", each["milliseconds"]) for each in rounds)
    return sum(max(0, time - LONGEST_ROUND_MILLISECONDS) for time in times)


def practice_milliseconds(enrolment: Enrolment) -> int:
    """Until the class ended for the trainee, if it has."""
    return drill_milliseconds(enrolment) + shift_milliseconds(enrolment)
