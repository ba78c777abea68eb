"""The page of the trainee who has the shoe. Anyone else at the table is led to the players'."""

from contextlib import suppress

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST

from tables.lib.signed_in import personal_page, user_id_of
from tables.live import dealers
from tables.live.refusals import RefusalError
from tables.play.access import table_or_404
from trainer.seat.moves import BadMoveError
from trainer.shifts.frames import Frame, answer, frame_of, page_context
from trainer.shifts.inputs import is_behind, read_inputs

from . import service
from .models import ClassTable
from .standing import Standing


def _joined_or_404(request: HttpRequest, table_id: int) -> ClassTable:
    table = table_or_404(request, table_id)
    return get_object_or_404(ClassTable.objects.select_related("table__rules"), table=table)


@personal_page
def page(request: HttpRequest, table_id: int) -> HttpResponse:
    standing = Standing.read(_joined_or_404(request, table_id))
    table = standing.state.table
    if table.dealer_id != user_id_of(request):
        return redirect(table)
    context = page_context(
        _frame(standing),
        inputs_url=reverse(
            "trainer:class_inputs", args=[table_id], query={"rules": table.rules_id}
        ),
        sequence=standing.sequence,
        can_pause=False,
    )
    context |= {"table": table, "standing": standing, "is_dealer": True}
    return render(request, "trainer/classtables/deal.html", context)


@login_required
@require_POST
def inputs(request: HttpRequest, table_id: int) -> HttpResponse:
    class_table, user_id = _joined_or_404(request, table_id), user_id_of(request)
    table = class_table.table
    if table.dealer_id != user_id:
        return _led_to(table.get_absolute_url())
    if request.GET.get("rules", str(table.rules_id)) != str(table.rules_id):
        # The page's chips and calls are those of the rules before.
        return _led_to(reverse("trainer:class_deal", args=[table_id]))
    try:
        batch = read_inputs(table.rules.house, request.body)
    except BadMoveError:
        return HttpResponseBadRequest()
    stint = class_table.stints.filter(user_id=user_id).first()
    is_stale = is_behind(request.GET.get("after"), stint.sequence if stint else 0)
    # An empty batch asks only for a frame. Were it a change, each frame would call for another.
    if batch and not is_stale:
        with suppress(RefusalError):
            service.apply(class_table, user_id, batch)
    standing = Standing.read(class_table)
    if standing.state.table.dealer_id != user_id:
        return _led_to(table.get_absolute_url())
    if standing.state.table.rules_id != table.rules_id:
        return _led_to(reverse("trainer:class_deal", args=[table_id]))
    context = {"standing": standing, "is_dealer": True}
    strip = render_to_string("trainer/classtables/strip.html", context)
    return JsonResponse(answer(_frame(standing), standing.sequence, is_stale=is_stale, more=strip))


@login_required
@require_POST
def leave(request: HttpRequest, table_id: int) -> HttpResponse:
    class_table = _joined_or_404(request, table_id)
    with suppress(RefusalError):
        dealers.step_down(table_id, user_id_of(request))
    return redirect(class_table.table)


def _frame(standing: Standing) -> Frame:
    return frame_of(standing.dealing, standing.names, str(standing.state.table))


def _led_to(url: str) -> JsonResponse:
    """As `answer`, but with no frame: the dealer's view of the felt is for the dealer alone."""
    return JsonResponse({"sequence": 0, "html": "", "isStale": False, "goTo": url})
