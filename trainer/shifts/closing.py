"""What the end of a shift writes down."""

from django.utils import timezone

from ..models import Shift
from ..recording import record_slips
from ..trainee import Trainee
from .debrief.summary import summary_of


def close(shift: Shift) -> None:
    """Called once, in the transaction that ends the shift, which then saves it."""
    trainee = Trainee(shift.user_id, shift.rule_set)
    shift.summary = summary_of(shift, trainee.course)
    missed = {(slip["skill"], slip["kind"]) for slip in shift.summary["slips"] if slip["skill"]}
    record_slips(trainee, sorted(missed), timezone.now())
