"""Who may see a class and its trainees. What is not theirs is not found."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from tables.lib.signed_in import View
from trainer.course.access import teacher_required
from trainer.course.material import kinds_for_exams

from .models import Enrolment, SchoolClass, in_the_team

_WITH_ITS_CLASS = ("user", "school_class__rule_set", "school_class__rule_version")


def classes_taught_by(user: Any) -> QuerySet[SchoolClass]:
    """An admin has them all, and someone who is no longer an instructor has none."""
    classes = SchoolClass.objects.select_related("rule_set", "rule_version")
    if user.is_staff:
        return classes
    return classes.filter(in_the_team(user.pk)) if user.can_teach else classes.none()


def classes_read_by(user: Any) -> QuerySet[SchoolClass]:
    """Those whose records they may read: a compliance officer has them all."""
    if user.reads_every_record:
        return SchoolClass.objects.select_related("rule_set", "rule_version")
    return classes_taught_by(user)


def classes_assessed_by(user: Any) -> QuerySet[SchoolClass]:
    """Those in which they may record a table test. An assessor who is promoted keeps theirs."""
    classes = SchoolClass.objects.select_related("rule_set", "rule_version")
    if not user.can_assess:
        return classes.none()
    added = SchoolClass.assessors.through.objects.filter(user=user.pk).values("schoolclass")
    return classes.filter(Q(pk__in=added) | Q(pk__in=classes_taught_by(user).values("pk")))


def kinds_kept_from(reader: Any) -> set[str]:
    """A compliance officer reads a question for exams only in a result, and nowhere else."""
    return set() if reader.can_teach else kinds_for_exams()


def _only_if(may: Callable[[Any, HttpRequest], bool], view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not may(request.user, request):
            raise PermissionDenied
        return view(request, *args, **kwargs)

    return login_required(checked)


def _may_read(user: Any, request: HttpRequest) -> bool:
    return bool(user.can_teach or (user.reads_every_record and request.method in ("GET", "HEAD")))


def reader_required(view: View) -> View:
    """A compliance officer may only look, and anyone else but a teacher is refused."""
    return _only_if(_may_read, view)


def reader_of_all_required(view: View) -> View:
    """`reader_required`, for what is about every class: an instructor is refused too."""
    return _only_if(
        lambda user, request: user.reads_every_record and _may_read(user, request), view
    )


def admin_required(view: View) -> View:
    return _only_if(lambda user, _request: user.is_staff, view)


def assessor_required(view: View) -> View:
    """A teacher may assess too."""
    return _only_if(lambda user, _request: user.can_assess, view)


def in_a_read_class(view: View) -> View:
    """`reader_required`, and gives the view the class that its address names."""

    @wraps(view)
    def found(request: HttpRequest, class_id: int, **route: Any) -> HttpResponse:
        return view(request, get_object_or_404(classes_read_by(request.user), pk=class_id), **route)

    return reader_required(found)


def versions_of_classes(user_id: int, **_signal: Any) -> Q:
    """Those of the rule sets of the classes that they are in."""
    joined = Enrolment.objects.filter(user=user_id, left_at=None)
    return Q(rule_set__in=joined.values("school_class__rule_set"))


def teaches(user: Any, class_id: int) -> bool:
    return classes_taught_by(user).filter(pk=class_id).exists()


def reads(user: Any, class_id: int) -> bool:
    return classes_read_by(user).filter(pk=class_id).exists()


def taught_class_or_404(request: HttpRequest, class_id: int) -> SchoolClass:
    """For views behind `teacher_required`."""
    return get_object_or_404(classes_taught_by(request.user), pk=class_id)


def in_a_taught_class(view: View) -> View:
    """`teacher_required`, and gives the view the class that its address names."""

    @wraps(view)
    def found(request: HttpRequest, class_id: int, **route: Any) -> HttpResponse:
        return view(request, taught_class_or_404(request, class_id), **route)

    return teacher_required(found)


def in_a_running_class(view: View) -> View:
    """`in_a_taught_class`, for a view that gives a class new work or alters what it has."""

    @wraps(view)
    def checked(request: HttpRequest, school_class: SchoolClass, **route: Any) -> HttpResponse:
        if school_class.is_archived:
            return refuse_as_archived(request, school_class)
        return view(request, school_class, **route)

    return in_a_taught_class(checked)


def of_a_read_trainee(view: View) -> View:
    """`reader_required`, and gives the view the enrolment that its address names."""

    @wraps(view)
    def found(request: HttpRequest, enrolment_id: int) -> HttpResponse:
        read = Enrolment.objects.filter(school_class__in=classes_read_by(request.user))
        enrolment = get_object_or_404(read.select_related(*_WITH_ITS_CLASS), pk=enrolment_id)
        return view(request, enrolment)

    return reader_required(found)


def of_a_taught_trainee(view: View) -> View:
    """`teacher_required`, and gives the view the enrolment that its address names."""
    return teacher_required(of_a_read_trainee(view))


def refuse_as_archived(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    messages.error(request, _("Nothing was changed. Reopen the class first."))
    return redirect("school:class_settings", school_class.pk)


def enrolments_seen_by(user: Any) -> QuerySet[Enrolment]:
    """Their own, and those of the classes that they read."""
    seen = Q(user_id=user.pk) | Q(school_class__in=classes_read_by(user))
    return Enrolment.objects.filter(seen).select_related(*_WITH_ITS_CLASS)
