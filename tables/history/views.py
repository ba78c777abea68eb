"""The list of a player's rounds, and the replay of one."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.felt.printing import Printing
from tables.lib.signed_in import user_id_of
from tables.models import Round
from tables.wording.rules import house_lines

from .access import finished_round_or_404, may_see_any_round
from .forms import FindRoundForm
from .overview import overview_of
from .parts import Part, why_no_replay
from .replay import Replay
from .results import page_of


@require_safe
@never_cache
@login_required
def history(request: HttpRequest) -> HttpResponse:
    search = None
    if may_see_any_round(request):
        search = FindRoundForm(request.GET if "round" in request.GET else None)
        if search.is_valid():
            found = search.cleaned_data["round"]
            is_open = found.status == Round.Status.OPEN
            return redirect("admin:tables_round_change" if is_open else "tables:round", found.pk)
    user_id = user_id_of(request)
    page = page_of(user_id, before=_number(request, "before"), after=_number(request, "after"))
    context = {
        "search": search,
        "overview": None if page.newer else overview_of(user_id),
        "parts": [Part.of(result) for result in page.results],
        "newer": page.newer,
        "older": page.older,
    }
    return render(request, "history/list.html", context)


@require_safe
@never_cache
@login_required
def replay(request: HttpRequest, number: int) -> HttpResponse:
    stored, user_id = finished_round_or_404(request, number), user_id_of(request)
    facts = {
        "number": stored.pk,
        "ended_at": stored.ended_at,
        "table": stored.table,
        "shoe_id": stored.shoe_id,
        "own_result": stored.results.filter(user_id=user_id).first(),
    }
    if (replay := Replay.of(stored)) is None:
        return render(request, "history/no_replay.html", facts | {"gap": why_no_replay(stored)})
    step = replay.step(_number(request, "step")) or replay.steps[-1]
    house, owners = replay.shown.house, replay.shown.owners
    context = {
        **facts,
        "is_void": stored.status == Round.Status.VOID,
        "rules": stored.rules,
        "house": house,
        "printing": Printing.of(house),
        "rule_lines": house_lines(house).values(),
        "own_spots": [spot for spot, owner in owners.items() if owner == user_id],
        "steps": replay.steps,
        "step": step,
        "felt": replay.felt_after(step, animated=False),
    }
    return render(request, "history/round.html", context)


@require_safe
@never_cache
@login_required
def frame(request: HttpRequest, number: int, step: int) -> HttpResponse:
    """The moving part of the felt at one step, for the replay's script."""
    replay = Replay.of(finished_round_or_404(request, number))
    if replay is None or (found := replay.step(step)) is None:
        raise Http404
    context = {"step": found, "felt": replay.felt_after(found, animated=True)}
    return render(request, "history/frame.html", context)


def _number(request: HttpRequest, name: str) -> int | None:
    digits = request.GET.get(name, "")
    return int(digits) if digits.isdecimal() and len(digits) < 19 else None
