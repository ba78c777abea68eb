"""A new certificate that would rest on results from before the last one."""

from datetime import datetime
from typing import Any

from django.db.models import Max

from ..access import classes_taught_by
from ..models import Enrolment, Recertification


def results_are_old_before(actor: Any, enrolment: Enrolment) -> datetime | None:
    """When they were last certified here, or asked to recertify in any class of the actor's.

    A revoked certificate does not count, so that one with a wrong name can be issued again.
    """
    held = enrolment.certificates.filter(revoked_at=None)
    asked = Recertification.objects.under_way().filter(
        enrolment__user=enrolment.user_id, enrolment__school_class__in=classes_taught_by(actor)
    )
    times = held.aggregate(at=Max("issued_at"))["at"], asked.aggregate(at=Max("started_at"))["at"]
    return max(filter(None, times), default=None)
