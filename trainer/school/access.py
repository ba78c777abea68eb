"""Who may see a class and its trainees. What is not theirs is not found."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from .models import Enrolment, SchoolClass

View = Callable[..., HttpResponse]

_WITH_ITS_CLASS = ("user", "school_class__rule_set", "school_class__rule_version")


def classes_taught_by(user: Any) -> QuerySet[SchoolClass]:
    """An admin has them all, and someone who is no longer an instructor has none."""
    classes = SchoolClass.objects.select_related("rule_set", "rule_version")
    if user.is_staff:
        return classes
    return classes.filter(instructor_id=user.pk) if user.can_teach else classes.none()


def versions_of_classes(user_id: int, **_signal: Any) -> Q:
    """Those of the rule sets of the classes that they are in."""
    joined = Enrolment.objects.filter(user=user_id, left_at=None)
    return Q(rule_set__in=joined.values("school_class__rule_set"))


def taught_class_or_404(request: HttpRequest, class_id: int) -> SchoolClass:
    """For views behind `teacher_required`."""
    return get_object_or_404(classes_taught_by(request.user), pk=class_id)


def taught_enrolment_or_404(request: HttpRequest, enrolment_id: int) -> Enrolment:
    taught = Enrolment.objects.filter(school_class__in=classes_taught_by(request.user))
    return get_object_or_404(taught.select_related(*_WITH_ITS_CLASS), pk=enrolment_id)


def running_class_required(view: View) -> View:
    """Under `teacher_required`, on a view that gives a class new work or alters what it has."""

    @wraps(view)
    def checked(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if "class_id" in kwargs:
            school_class = taught_class_or_404(request, kwargs["class_id"])
        else:
            school_class = taught_enrolment_or_404(request, kwargs["enrolment_id"]).school_class
        if not school_class.is_archived:
            return view(request, **kwargs)
        return refuse_as_archived(request, school_class)

    return checked


def running_class_required_to_post(view: View) -> View:
    """For a page that also lists what the class has."""
    checked = running_class_required(view)

    @wraps(view)
    def by_method(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        return (checked if request.method == "POST" else view)(request, **kwargs)

    return by_method


def refuse_as_archived(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    messages.error(request, _("Nothing was changed. Reopen the class first."))
    return redirect("school:class_settings", school_class.pk)


def enrolments_seen_by(user: Any) -> QuerySet[Enrolment]:
    """Their own, and those of the classes that they teach."""
    seen = Q(user_id=user.pk) | Q(school_class__in=classes_taught_by(user))
    return Enrolment.objects.filter(seen).select_related(*_WITH_ITS_CLASS)


def seen_enrolment_or_404(request: HttpRequest, enrolment_id: int) -> Enrolment:
    """For views behind `login_required`."""
    return get_object_or_404(enrolments_seen_by(request.user), pk=enrolment_id)
