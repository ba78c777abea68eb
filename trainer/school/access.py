"""Who may see a class and its trainees. What is not theirs is not found."""

from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from .models import Enrolment, SchoolClass

_WITH_ITS_CLASS = ("user", "school_class__rule_set", "school_class__rule_version")


def classes_taught_by(user: Any) -> QuerySet[SchoolClass]:
    """An admin has them all, and someone who is no longer an instructor has none."""
    classes = SchoolClass.objects.select_related("rule_set", "rule_version")
    if user.is_staff:
        return classes
    return classes.filter(instructor_id=user.pk) if user.can_teach else classes.none()


def taught_class_or_404(request: HttpRequest, class_id: int) -> SchoolClass:
    """For views behind `teacher_required`."""
    return get_object_or_404(classes_taught_by(request.user), pk=class_id)


def taught_enrolment_or_404(request: HttpRequest, enrolment_id: int) -> Enrolment:
    taught = Enrolment.objects.filter(school_class__in=classes_taught_by(request.user))
    return get_object_or_404(taught.select_related(*_WITH_ITS_CLASS), pk=enrolment_id)


def enrolments_seen_by(user: Any) -> QuerySet[Enrolment]:
    """Their own, and those of the classes that they teach."""
    seen = Q(user_id=user.pk) | Q(school_class__in=classes_taught_by(user))
    return Enrolment.objects.filter(seen).select_related(*_WITH_ITS_CLASS)


def seen_enrolment_or_404(request: HttpRequest, enrolment_id: int) -> Enrolment:
    """For views behind `login_required`."""
    return get_object_or_404(enrolments_seen_by(request.user), pk=enrolment_id)
