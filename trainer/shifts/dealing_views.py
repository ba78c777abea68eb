"""The page where a trainee deals, and what it sends."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from ..models import Shift
from ..seat.moves import BadMoveError
from . import service
from .access import own_shift_or_404
from .frames import Frame, answer, frame_of, is_behind, page_context
from .inputs import read_inputs
from .planning import names_at


@login_required
@require_safe
@never_cache
def page(request: HttpRequest, shift_id: int) -> HttpResponse:
    shift = own_shift_or_404(request, shift_id)
    if shift.is_overdue(timezone.now()):
        service.end(shift)
    if shift.ended_at:
        return redirect(_afterwards(shift))
    standing = service.standing_of(shift)
    context = page_context(
        _frame(standing),
        inputs_url=reverse("trainer:shift_inputs", args=[shift.pk]),
        sequence=shift.sequence,
    )
    template = "school/exams/audition.html" if shift.deadline else "trainer/seat/shift.html"
    return render(request, template, {**context, "shift": shift})


@login_required
@require_POST
def inputs(request: HttpRequest, shift_id: int) -> HttpResponse:
    shift = own_shift_or_404(request, shift_id)
    try:
        batch = read_inputs(shift.rule_version.house, request.body)
    except BadMoveError:
        return HttpResponseBadRequest()
    is_stale = is_behind(request, shift.sequence)
    standing = service.apply(shift, [] if is_stale else batch)
    go_to = _afterwards(shift) if shift.ended_at else ""
    return answer(_frame(standing), shift.sequence, is_stale=is_stale, go_to=go_to)


@login_required
@require_POST
def end(request: HttpRequest, shift_id: int) -> HttpResponse:
    shift = own_shift_or_404(request, shift_id)
    service.end(shift)
    return redirect(_afterwards(shift))


def _afterwards(shift: Shift) -> str:
    if shift.deadline:
        return reverse("school:sitting", args=[shift.sitting.pk])
    return reverse("trainer:debrief", args=[shift.pk])


def _frame(standing: service.Standing) -> Frame:
    shift, stored, dealing = standing
    progress = _("Round %(number)s of %(rounds)s") % {
        "number": stored.number,
        "rounds": shift.options["rounds"],
    }
    return frame_of(dealing, names_at(shift), progress)
