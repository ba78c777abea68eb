"""What waits for a dealer, and for their managers, on their homes."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from ..models import Recertification
from ..need import Need


def needs_of(user: Any) -> list[Need]:
    """Without briefings, which have their own."""
    return [
        Need(
            _("Recertification"),
            each.exam.title,
            _("Go to the exam"),
            reverse("school:exam_start", args=[each.exam_id]),
            each.due,
            each.is_overdue,
        )
        for each in Recertification.objects.under_way().filter(enrolment__user=user)
    ]
