"""Active practice: time on questions and in the dealer's seat, under the class's rule set."""

from django.db.models import BigIntegerField, QuerySet, Sum
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils import timezone

from ...models import DayTally, Shift
from ..models import Enrolment


def practice_shifts(enrolment: Enrolment) -> QuerySet[Shift]:
    """Those that have ended. An exam's audition is no practice."""
    shifts = Shift.objects.filter(
        user_id=enrolment.user_id,
        rule_set_id=enrolment.school_class.rule_set_id,
        summary__isnull=False,
        sitting__isnull=True,
    )
    return shifts.filter(ended_at__lte=enrolment.left_at) if enrolment.left_at else shifts


def drill_milliseconds(enrolment: Enrolment) -> int:
    days = DayTally.objects.filter(
        user_id=enrolment.user_id, rule_set_id=enrolment.school_class.rule_set_id
    )
    if enrolment.left_at:
        days = days.filter(day__lte=timezone.localdate(enrolment.left_at))
    return int(days.aggregate(spent=Sum("milliseconds", default=0))["spent"])


def shift_milliseconds(enrolment: Enrolment) -> int:
    spent = Sum(Cast(KT("summary__milliseconds"), BigIntegerField()), default=0)
    return int(practice_shifts(enrolment).aggregate(spent=spent)["spent"])


def practice_milliseconds(enrolment: Enrolment) -> int:
    """Until the trainee left the class, if they have."""
    return drill_milliseconds(enrolment) + shift_milliseconds(enrolment)
