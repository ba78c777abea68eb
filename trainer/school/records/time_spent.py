from trainer.course.progress.practice_time import whole_minutes

from ..models import Enrolment
from ..overview.hours import practice_milliseconds


def practice_minutes(enrolment: Enrolment) -> int:
    return whole_minutes(practice_milliseconds(enrolment))
