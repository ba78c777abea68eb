from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from tables.lib.signed_in import user_id_of
from trainer.course import classes
from trainer.models import Shift

from ..shares import Share
from .replay import At, Still
from .report import Report

MISTAKES_A_PAGE = 20


def _debriefed_or_404(request: HttpRequest, shift_id: int) -> Shift:
    """An unfinished shift has no debrief. An audition comes last, so its end is its sitting's."""
    ended = Shift.objects.filter(ended_at__isnull=False, summary__isnull=False)
    shift = get_object_or_404(ended.select_related("rule_version", "rule_set"), pk=shift_id)
    if shift.user_id != request.user.pk and not classes.school.may_read(request.user, shift):
        raise Http404
    return shift


@require_safe
@login_required
def debrief(request: HttpRequest, shift_id: int) -> HttpResponse:
    shift = _debriefed_or_404(request, shift_id)
    is_own_practice = shift.user_id == user_id_of(request) and not shift.deadline
    template = "trainer/shifts/debrief.html" if is_own_practice else "school/exams/debrief.html"
    return render(request, template, debrief_context(request, shift))


def debrief_context(request: HttpRequest, shift: Shift) -> dict[str, object]:
    report = Report(shift)
    page = Paginator(report.summary["slips"], MISTAKES_A_PAGE).get_page(request.GET.get("page"))
    return {
        "shift": shift,
        "rule_set": shift.rule_set,
        "summary": report.summary,
        "report": report,
        "choices": _choices(shift),
        "page": page,
        "mistakes": report.mistakes(page.object_list),
    }


def _choices(shift: Shift) -> list[tuple[str, str]]:
    """The fields of the form that started it."""
    chosen = {"mode": shift.mode, **shift.options, "share": Share.of(shift.options)}
    chosen.pop("automatic", None)
    emphases = [("emphases", each) for each in chosen.pop("emphases")]
    return [*((name, str(value)) for name, value in chosen.items()), *emphases]


@require_safe
@login_required
def replay(request: HttpRequest, shift_id: int, round: int, move: int) -> HttpResponse:
    shift = _debriefed_or_404(request, shift_id)
    still = Still(Report(shift), At(round, move))
    if not still.exists:
        raise Http404
    context = {"shift": shift, "house": shift.rule_version.house, "still": still}
    return render(request, "trainer/shifts/debrief_replay.html", context)
