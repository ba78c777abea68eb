"""The list of a player's rounds, the replay of one, and the files to keep."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from tables.felt.printing import Printing
from tables.lib.exports import sheets
from tables.lib.exports.streaming import attachment, download
from tables.lib.sent import whole_number
from tables.lib.signed_in import personal_page, user_id_of
from tables.live.recovery.damage import finished_replay
from tables.models import Round
from tables.play.panel import mark_of
from tables.wording.rules import house_lines

from .forms import FindRoundForm
from .overview import overview_of
from .parts import Part, why_no_replay
from .replay import Replay
from .results import page_of
from .spreadsheet import rounds_sheet
from .written_rounds import written_line, written_rounds_of

_JSON_LINES = "application/jsonl; charset=utf-8"


@personal_page
def history(request: HttpRequest) -> HttpResponse:
    search = None
    if _may_see_any_round(request):
        search = FindRoundForm(request.GET if "round" in request.GET else None)
        if search.is_valid():
            found = search.cleaned_data["round"]
            is_open = found.status == Round.Status.OPEN
            return redirect("admin:tables_round_change" if is_open else "tables:round", found.pk)
    user_id = user_id_of(request)
    before, after = (whole_number(request.GET.get(name, "")) for name in ("before", "after"))
    page = page_of(user_id, before=before, after=after)
    context = {
        "search": search,
        "overview": None if page.newer else overview_of(user_id),
        "parts": [Part.of(result) for result in page.results],
        "page": page,
    }
    return render(request, "history/list.html", context)


@personal_page
def replay(request: HttpRequest, number: int) -> HttpResponse:
    stored, user_id = _finished_round_or_404(request, number), user_id_of(request)
    own_result = stored.results.filter(user_id=user_id).first()
    facts = {"number": stored.pk, "round": stored, "own_result": own_result}
    if (played := finished_replay(stored)) is None:
        return render(request, "history/no_replay.html", facts | {"gap": why_no_replay(stored)})
    replay = Replay(played)
    step = replay.step(whole_number(request.GET.get("step", ""))) or replay.steps[-1]
    house = replay.shown.house
    context = {
        **facts,
        "is_void": stored.status == Round.Status.VOID,
        "house": house,
        "printing": Printing.of(house),
        "rule_lines": house_lines(house).values(),
        "own_spots": list(map(mark_of, replay.shown.places_of(user_id))),
        "steps": replay.steps,
        "step": step,
        "felt": replay.felt_after(step, animated=False),
    }
    return render(request, "history/round.html", context)


@personal_page
def frame(request: HttpRequest, number: int, step: int) -> HttpResponse:
    """The moving part of the felt at one step, for the replay's script."""
    played = finished_replay(_finished_round_or_404(request, number))
    replay = Replay(played) if played else None
    if replay is None or (found := replay.step(step)) is None:
        raise Http404
    context = {"step": found, "felt": replay.felt_after(found, animated=True)}
    return render(request, "history/frame.html", context)


@require_GET
@never_cache
@login_required
def as_csv(request: HttpRequest) -> HttpResponseBase:
    lines = sheets.as_csv(rounds_sheet(user_id_of(request)))
    return download(request, lines, "cutcard-rounds.csv", "text/csv; charset=utf-8")


@require_GET
@never_cache
@login_required
def as_written(request: HttpRequest) -> HttpResponseBase:
    lines = written_rounds_of(user_id_of(request))
    return download(request, lines, "cutcard-rounds.jsonl", _JSON_LINES)


@require_GET
@never_cache
@login_required
def one_written(request: HttpRequest, number: int) -> HttpResponseBase:
    line = written_line(_finished_round_or_404(request, number), user_id_of(request))
    if not line:
        raise Http404
    return HttpResponse(line, headers=attachment(f"cutcard-round-{number}.jsonl", _JSON_LINES))


def _may_see_any_round(request: HttpRequest) -> bool:
    return request.user.has_perm("tables.view_round")


def _finished_round_or_404(request: HttpRequest, number: int) -> Round:
    rounds = Round.objects.exclude(status=Round.Status.OPEN)
    if not _may_see_any_round(request):
        rounds = rounds.filter(results__user_id=user_id_of(request))
    return get_object_or_404(rounds.select_related("table", "shoe", "rules__rule_set"), pk=number)
