"""What every page about one trainee's records needs."""

from typing import Any

from django.http import HttpRequest

from ..access import classes_taught_by
from ..models import Enrolment


def about(request: HttpRequest, enrolment: Enrolment) -> dict[str, Any]:
    return {
        "enrolment": enrolment,
        "school_class": enrolment.school_class,
        "teaches": classes_taught_by(request.user).filter(pk=enrolment.school_class_id).exists(),
    }
