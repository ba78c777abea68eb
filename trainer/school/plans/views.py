"""The instructors' pages for plans."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from trainer.course.access import teacher_required

from ..access import classes_taught_by
from ..models import Plan


@teacher_required
@require_safe
def plans(request: HttpRequest) -> HttpResponse:
    listed = Plan.objects.filter(source__in=classes_taught_by(request.user))
    return render(request, "school/plans/list.html", {"plans": listed})
