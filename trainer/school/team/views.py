"""The Team tab. It works in an archived class too, whose records still need someone."""

from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth import get_user_model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from tables.lib.sent import shows_or_saves, whole_number
from tables.lib.signed_in import View

from ..access import in_a_read_class, in_a_taught_class, teaches
from ..models import JournalEntry, SchoolClass
from ..slip_pages import waiting_for_links
from . import changing
from .changing import TeamError
from .leaving import count_beyond, leaving_of

CHANGES_SHOWN = 20


@require_safe
@in_a_read_class
def team(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    logged = JournalEntry.objects.filter(
        action__in=changing.ACTIONS, details__class_id=school_class.pk
    )
    context = {
        "school_class": school_class,
        "assessors": school_class.assessors.order_by("sort_key"),
        "possible_leads": changing.possible_leads(school_class),
        "possible_instructors": changing.possible_instructors(school_class),
        "possible_assessors": changing.possible_assessors(school_class),
        "changes": logged.select_related("actor", "subject").order_by("-pk")[:CHANGES_SHOWN],
    }
    return render(request, "school/team/team.html", context)


def _named(request: HttpRequest) -> Any:
    asked = request.POST if request.method == "POST" else request.GET
    return get_user_model().objects.filter(pk=whole_number(asked.get("person", "")) or 0).first()


def _back(request: HttpRequest, school_class: SchoolClass, refusal: str = "") -> HttpResponse:
    if refusal:
        messages.error(request, refusal)
    if teaches(request.user, school_class.pk):
        return redirect("school:team", school_class.pk)
    return redirect("school:home")


def _unless_they_left(view: View) -> View:
    """After leaving, Back or a form that is sent again would find no class."""

    @wraps(view)
    def checked(request: HttpRequest, class_id: int) -> HttpResponse:
        user: Any = request.user
        left = JournalEntry.objects.filter(
            action=JournalEntry.Action.LEFT_TEAM, subject=user.pk, details__class_id=class_id
        )
        if user.is_authenticated and not teaches(user, class_id) and left.exists():
            messages.info(request, _("You are no longer in that class’s team."))
            return redirect("school:home")
        return view(request, class_id=class_id)

    return checked


@require_POST
@in_a_taught_class
def add(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    if (person := _named(request)) is None:
        return _back(request, school_class, _("Choose someone from the list."))
    change = changing.add_assessor if "as_assessor" in request.POST else changing.add_instructor
    try:
        change(request.user, school_class, person)
    except TeamError as error:
        return _back(request, school_class, str(error))
    messages.success(request, _("%(name)s is in the team.") % {"name": person.name})
    return _back(request, school_class)


@shows_or_saves
@_unless_they_left
@in_a_taught_class
def remove(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    person = _named(request)
    if person is None or not changing.is_in_the_team(school_class, person):
        return _back(request, school_class)
    if refusal := changing.why_not_removable(school_class, person):
        return _back(request, school_class, refusal)
    if request.method == "POST":
        try:
            ended = changing.remove(request.user, school_class, person, _agreed(request))
        except TeamError as error:
            refusal = str(error)
        else:
            messages.success(request, _("%(name)s has left the team.") % {"name": person.name})
            return _after_leaving(request, school_class, ended)
    context = {
        "school_class": school_class,
        "leaver": person,
        "is_an_instructor": person in school_class.instructors,
        "leaving": leaving_of(person, school_class),
        "refusal": refusal,
    }
    return render(request, "school/team/remove.html", context)


@shows_or_saves
@_unless_they_left
@in_a_taught_class
def hand_over(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    person, refusal = _named(request), ""
    if person and request.method == "POST":
        try:
            ended = changing.hand_over(
                request.user,
                school_class,
                person,
                former_id=whole_number(request.POST.get("former", "")) or 0,
                stays="leaves" not in request.POST,
                agreed=_agreed(request),
            )
        except TeamError as error:
            refusal = str(error)
            school_class.refresh_from_db()
        else:
            told = _("%(name)s is now the lead instructor.")
            messages.success(request, told % {"name": person.name})
            return _after_leaving(request, school_class, ended)
    if person is None or not changing.possible_leads(school_class).contains(person):
        return _back(request, school_class, refusal or _("Choose someone from the list."))
    former = school_class.instructor
    context = {
        "school_class": school_class,
        "person": person,
        "leaver": former,
        "can_stay": former.is_active and former.can_teach,
        "leaving": leaving_of(former, school_class, person),
        "refusal": refusal,
    }
    return render(request, "school/team/hand_over.html", context)


def _agreed(request: HttpRequest) -> int:
    """The box's value is the count that was shown, so that no more end than were agreed to."""
    return whole_number(request.POST.get("ends_passwords", "")) or 0


def _after_leaving(
    request: HttpRequest, school_class: SchoolClass, ended: list[int]
) -> HttpResponse:
    users = get_user_model().objects.filter(pk__in=ended)
    for_an_admin = count_beyond(school_class.teachers, school_class, users)
    if count := len(ended) - for_an_admin:
        told = ngettext(
            "%(count)s trainee needs a new slip. It is on the class’s activation sheet.",
            "%(count)s trainees need new slips. They are on the class’s activation sheet.",
            count,
        )
        messages.warning(request, told % {"count": count})
    if for_an_admin:
        messages.warning(request, waiting_for_links(for_an_admin))
    return _back(request, school_class)
