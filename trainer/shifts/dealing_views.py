"""The page where a trainee deals, and what it sends."""

from datetime import datetime
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tables.lib.signed_in import personal_page, user_id_of
from tables.lib.storage import writing
from trainer.course import classes
from trainer.course.arrivals import arrival_of
from trainer.course.practice.timing import milliseconds_between
from trainer.models import Shift
from trainer.seat.moves import BadMoveError

from . import service
from .frames import Frame, answer, frame_of, page_context
from .inputs import read_inputs
from .planning import names_at


def _own_shift_or_404(request: HttpRequest, shift_id: int) -> Shift:
    shifts = Shift.objects.select_related("rule_version", "rule_set", "sitting")
    return get_object_or_404(shifts, pk=shift_id, user_id=user_id_of(request))


@personal_page
def page(request: HttpRequest, shift_id: int) -> HttpResponse:
    shift = _own_shift_or_404(request, shift_id)
    now = timezone.now()
    if shift.ended_at or shift.is_overdue(now):
        return redirect(_afterwards(shift))
    context = page_context(
        _frame(shift, service.standing_of(shift)),
        inputs_url=reverse("trainer:shift_inputs", args=[shift.pk]),
        sequence=shift.sequence,
    )
    if not shift.deadline:
        context["socket_url"] = reverse("trainer:shift", args=[shift.pk]) + "socket/"
    template = "school/exams/audition.html" if shift.deadline else "trainer/seat/shift.html"
    idle = milliseconds_between(shift.heard_at, now)
    return render(request, template, {**context, "shift": shift, "idle": idle})


@login_required
@require_POST
def inputs(request: HttpRequest, shift_id: int) -> HttpResponse:
    arrived_at, shift = arrival_of(request), _own_shift_or_404(request, shift_id)
    try:
        batch = read_inputs(shift.rule_version.house, request.body, may_speak=not shift.deadline)
    except BadMoveError:
        return HttpResponseBadRequest()
    with writing():
        if shift.deadline:
            classes.school.hold_audition(shift)
        standing = service.apply(shift, batch, arrived_at, after=request.GET.get("after"))
    return JsonResponse(answer_at(shift, standing, arrived_at))


def answer_at(shift: Shift, standing: service.Standing, arrived_at: datetime) -> dict[str, Any]:
    go_to = _afterwards(shift) if shift.ended_at or shift.is_overdue(arrived_at) else ""
    return answer(_frame(shift, standing), shift.sequence, is_stale=standing.is_stale, go_to=go_to)


@login_required
@require_POST
def end(request: HttpRequest, shift_id: int) -> HttpResponse:
    shift = _own_shift_or_404(request, shift_id)
    if shift.deadline:
        classes.school.hand_in_audition(shift, arrival_of(request))
    else:
        service.end(shift, arrival_of(request))
    return redirect(_afterwards(shift))


def _afterwards(shift: Shift) -> str:
    if shift.deadline:
        return reverse("school:sitting", args=[shift.sitting.pk])
    return reverse("trainer:debrief", args=[shift.pk])


def _frame(shift: Shift, standing: service.Standing) -> Frame:
    told = {"number": standing.round.number, "rounds": shift.options["rounds"]}
    return frame_of(standing.dealing, names_at(shift), _("Round %(number)s of %(rounds)s") % told)
