from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tables.lib.locks import exclusively
from tables.lib.public_links import is_unreachable, public_url
from tables.lib.sent import shows_or_saves, whole_number

from .. import journal, slips
from ..access import in_a_read_class, in_a_running_class, of_a_taught_trainee, refuse_as_archived
from ..finding import narrowed, sought_in
from ..models import BY_PERSON, Enrolment, JournalEntry, SchoolClass
from ..sheets.faults import SheetError
from ..sheets.previewing import upload_context
from ..slip_pages import SLIPS_A_PAGE, slips_context
from .importing import UNACTIVATED, StoppedError, import_people, of_players, within_reach
from .layout import Layout
from .previewing import preview_of
from .seals import unseal

MEMBERS_A_PAGE = 200


@require_safe
@in_a_read_class
def people(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    former = school_class.enrolments.exclude(left_at=None).select_related("user")
    players = of_players(school_class.members)
    ended = players.filter(user__in=slips.locked_out())
    reachable = within_reach(school_class.members, request.user)
    sought = sought_in(request)
    found = narrowed(school_class.roll, sought)
    context = {
        **_upload_context(school_class),
        "page": Paginator(found, MEMBERS_A_PAGE).get_page(request.GET.get("page")),
        "sought": sought,
        "resettable": set(reachable.values_list("pk", flat=True)),
        "for_an_admin": set(players.exclude(pk__in=reachable).values_list("pk", flat=True)),
        "linked": set(players.exclude(user__company_link=None).values_list("pk", flat=True)),
        "waiting": set(players.filter(UNACTIVATED).values_list("pk", flat=True)),
        "former": former.order_by(BY_PERSON),
        "ended": set(ended.values_list("pk", flat=True)),
        "new_slips": ended.filter(pk__in=reachable).count(),
        "join_url": public_url(request, school_class.join_path),
        "unreachable": is_unreachable(request),
    }
    return render(request, "school/rosters/people.html", context)


@shows_or_saves
@in_a_running_class
def roster(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    """A file is previewed, and the preview's own form imports it."""
    if request.method != "POST":
        return redirect("school:people", school_class.pk)
    context = _upload_context(school_class)
    try:
        if "people" in request.POST:
            return _import(request, school_class)
        context |= preview_of(request, school_class)
    except SheetError as error:
        context["faults"] = error.lines()
        context["added"] = error.added if isinstance(error, StoppedError) else 0
    return render(request, "school/rosters/preview.html", context)


def _upload_context(school_class: SchoolClass) -> dict[str, Any]:
    return {"school_class": school_class, **upload_context(Layout)}


def _import(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    listed = unseal(request.POST["people"], school_class.pk)
    added = import_people(school_class, listed, get_language() or "en", request.user)
    if added:
        text = ngettext("%(count)s trainee was added.", "%(count)s trainees were added.", added)
        messages.success(request, text % {"count": added})
    else:
        messages.info(request, _("Everyone in this roster is already in the class."))
    return redirect("school:people", school_class.pk)


@never_cache
@require_safe
@in_a_running_class
def activation_sheet(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    """For those who cannot sign in, or `instead_of` the slips of an instructor who is to leave."""
    leaver_id = whole_number(request.GET.get("instead_of", ""))
    if leaver := next((each for each in school_class.instructors if each.pk == leaver_id), None):
        wanted = Q(user__in=slips.would_end_on_leaving(leaver, school_class))
    else:
        wanted = UNACTIVATED | Q(user__in=slips.locked_out())
    unused = school_class.members.filter(wanted)
    waiting = within_reach(unused, request.user).select_related("user")
    page = Paginator(waiting.order_by(BY_PERSON), SLIPS_A_PAGE).get_page(request.GET.get("page"))
    withheld = of_players(unused).count() - page.paginator.count
    if users := [enrolment.user_id for enrolment in page]:
        details = {"school_class": school_class.name, "slips_for": users}
        journal.log(request.user, JournalEntry.Action.SHEET, None, **details)
    context = slips_context(request, [enrolment.user for enrolment in page])
    context |= {"school_class": school_class, "page": page, "withheld": withheld}
    context["leaver"] = leaver
    return render(request, "school/rosters/sheet.html", context)


@never_cache
@require_POST
@of_a_taught_trainee
def reset(request: HttpRequest, enrolment: Enrolment) -> HttpResponse:
    school_class = enrolment.school_class
    if school_class.is_archived:
        return refuse_as_archived(request, school_class)
    if not within_reach(school_class.members, request.user).filter(pk=enrolment.pk).exists():
        raise PermissionDenied
    journal.log(request.user, "reset", enrolment.user, school_class=school_class.name)
    context = slips_context(request, [enrolment.user])
    context |= {"school_class": school_class, "is_reset": True}
    return render(request, "school/rosters/sheet.html", context)


@shows_or_saves
@of_a_taught_trainee
def remove(request: HttpRequest, enrolment: Enrolment) -> HttpResponse:
    school_class = enrolment.school_class
    leaving = school_class.enrolments.filter(pk=enrolment.pk)
    if request.method == "POST":
        # In turn with a slip that is being used on this account.
        with exclusively("activation", enrolment.user_id):
            _remove(request, enrolment, leaving)
    elif enrolment.left_at is None:
        context = {
            "school_class": school_class,
            "enrolment": enrolment,
            "ends_password": slips.would_end_without(leaving).exists(),
        }
        return render(request, "school/rosters/remove.html", context)
    return redirect("school:people", school_class.pk)


def _remove(request: HttpRequest, enrolment: Enrolment, leaving: QuerySet[Enrolment]) -> None:
    name = {"name": enrolment.user.name}
    if refusal := slips.why_not_yet(slips.would_end_without(leaving)):
        messages.error(request, refusal)
    elif enrolment.leave():
        messages.success(request, _("%(name)s was removed from the class.") % name)
        if slips.end_if_untaught(request.user, leaving, school_class=enrolment.school_class.name):
            text = _("To sign in again, %(name)s needs a password link from an admin.")
            messages.info(request, text % name)
