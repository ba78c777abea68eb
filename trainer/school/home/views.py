from typing import Any

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tables.lib.signed_in import personal_page
from trainer.course.progress.views import own_course

from ..access import classes_read_by
from ..models import SchoolClass, in_the_team
from ..records.candidates import assessing_context
from .attending import as_trainee
from .needs import needs_of


def _classes(user: Any) -> dict[str, list[SchoolClass]]:
    """An admin reads every class, and their own come first."""
    listed = (
        classes_read_by(user)
        .select_related("instructor", "rule_version__rule_set")
        .annotate(size=Count("enrolments", filter=Q(enrolments__left_at=None)))
        .annotate(is_own=in_the_team(user.pk))
        .order_by("-is_own", "-pk")
    )
    return {
        "running": [each for each in listed if not each.is_archived],
        "archived": [each for each in listed if each.is_archived],
    }


@personal_page
def home(request: HttpRequest) -> HttpResponse:
    user: Any = request.user
    context = as_trainee(user.pk) | own_course(request) | {"needs": needs_of(user)}
    if user.can_teach or user.reads_every_record:
        context |= _classes(user)
    elif user.can_assess:
        context |= assessing_context(request)
    return render(request, "school/home/home.html", context)
