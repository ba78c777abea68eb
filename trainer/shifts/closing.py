"""What the end of a shift writes down."""

from django.utils import timezone

from trainer.course.recording import record_mistakes
from trainer.course.trainee import Trainee
from trainer.models import Shift

from .debrief.summary import COUNTED, count_so_far, course_to_drill, summary_of


def count_round(shift: Shift) -> None:
    """As each round ends, so that the shift's end need not replay them all under the write lock."""
    shift.carried[COUNTED] = count_so_far(shift, course_to_drill(shift))


def close(shift: Shift) -> None:
    """Called once, in the transaction that ends the shift, which then saves it."""
    shift.summary = summary_of(shift, course_to_drill(shift))
    shift.carried.pop(COUNTED, None)
    missed = {(wrong["skill"], wrong["kind"]) for wrong in shift.summary["slips"] if wrong["skill"]}
    record_mistakes(Trainee(shift.user_id, shift.rule_set), sorted(missed), timezone.now())
