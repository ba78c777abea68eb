"""Opening a class table, watching it, and passing its shoe. Only its own instructors may."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tables.lib.sent import posted, shows_or_saves, whole_number
from tables.lib.signed_in import user_id_of
from tables.live import dealers
from tables.live.management import change_table
from tables.live.refusals import RefusalError
from tables.live.snapshot import display_names
from tables.lobby.private import admit
from tables.play.page_views import invitation_to
from trainer.course.access import teacher_required
from trainer.seat.grading import ahead
from trainer.seat.mistake_words import due_words
from trainer.seat.scene import scene_of

from . import service
from .forms import ClassTableForm, ModeForm, PassingForm
from .marks import guests_of, mistakes_in_words
from .models import ClassTable
from .standing import Standing
from .teams import tables_run_by

MOST_LISTED = 30
_ROOM_FOR_A_NAME = 29  # of a table's 40 characters, before the date


def _hosted_or_404(request: HttpRequest, table_id: int) -> ClassTable:
    hosted = tables_run_by(user_id_of(request))
    return get_object_or_404(hosted.select_related("table"), table__id=table_id)


def _default_name(user_id: int) -> str:
    """With no word in it, since the class may read it in another language."""
    return f"{display_names({user_id})[user_id][:_ROOM_FOR_A_NAME]} {timezone.localdate()}"


@shows_or_saves
@teacher_required
def home(request: HttpRequest) -> HttpResponse:
    user_id = user_id_of(request)
    initial = {"name": _default_name(user_id)}
    form = ClassTableForm(posted(request), initial=initial)
    form.offer_for(request.user)
    if form.is_valid():
        try:
            opened = service.open_class_table(user_id, **form.cleaned_data)
        except RefusalError as error:
            form.add_error(None, str(error.message))
        else:
            return redirect(reverse("trainer:class_watch", args=[opened.pk], fragment="invite"))
    hosted = tables_run_by(user_id).select_related(
        "school_class", "table__rule_set", "table__kept_rules__rule_set"
    )
    context = {
        "form": form,
        "hosted": hosted.order_by("-table__is_open", "-table_id")[:MOST_LISTED],
    }
    return render(request, "trainer/classtables/home.html", context)


def _watched(class_table: ClassTable, after: int) -> dict[str, Any]:
    standing = Standing.read(class_table)
    state, seat = standing.state, standing.dealing.position
    due = next(ahead(seat), None) if state.is_dealt_by_hand else None
    return {
        "table": state.table,
        "house": state.house,
        "standing": standing,
        "scene": scene_of(seat, standing.names, is_guided=True),
        "due": due_words(state.house, due[0]) if due else "",
        "guests": guests_of(class_table, state.table),
        "mistakes": list(mistakes_in_words(class_table, after)),
    }


@require_safe
@never_cache
@teacher_required
def watch(request: HttpRequest, table_id: int) -> HttpResponse:
    class_table = _hosted_or_404(request, table_id)
    # The page's socket is the table's, which is for its guests.
    if not class_table.table.guests.filter(pk=user_id_of(request)).exists():
        admit(class_table.table, user_id_of(request))
    context = {
        "mode": class_table.mode,
        "modes": service.MODES,
        **_watched(class_table, 0),
        **invitation_to(request, class_table.table),
    }
    return render(request, "trainer/classtables/watch.html", context)


@require_safe
@never_cache
@teacher_required
def news(request: HttpRequest, table_id: int) -> HttpResponse:
    """The page's moving parts, with the mistakes since the one that it names."""
    class_table = _hosted_or_404(request, table_id)
    seen = whole_number(request.GET.get("after", "")) or 0
    return render(request, "trainer/classtables/news.html", _watched(class_table, seen))


@require_POST
@teacher_required
def pass_shoe(request: HttpRequest, table_id: int) -> HttpResponse:
    class_table, form = _hosted_or_404(request, table_id), PassingForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest()
    trainee, at_once = form.cleaned_data["trainee"], form.cleaned_data["at_once"]
    try:
        if trainee is None:
            dealers.take_the_shoe(class_table.pk)
        else:
            service.pass_to(class_table, trainee, at_once=at_once)
    except RefusalError as error:
        messages.error(request, str(error.message))
    return redirect("trainer:class_watch", table_id)


@require_POST
@teacher_required
def change_mode(request: HttpRequest, table_id: int) -> HttpResponse:
    class_table, form = _hosted_or_404(request, table_id), ModeForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest()
    service.set_mode(class_table, form.cleaned_data["mode"])
    return redirect("trainer:class_watch", table_id)


@require_POST
@teacher_required
def close(request: HttpRequest, table_id: int) -> HttpResponse:
    change_table(_hosted_or_404(request, table_id).pk, {"is_open": False})
    return redirect("trainer:class_watch", table_id)
