"""The editor, its live figures and its drafts."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tables.lib.sent import shows_or_saves
from tables.lib.storage import writing

from ..analysis.figures import Figures
from ..analysis.pace import PaceForm
from ..builder.figures import side_bet_figures
from ..editor import drafts, starts
from ..editor.forms import RuleSetForm
from ..models import Draft, RuleSet
from .access import allowed_or_owner, allowed_to, rule_sets
from .editor_page import open_editor
from .publishing import review_or_publish


@shows_or_saves
@allowed_to("add")
def create(request: HttpRequest) -> HttpResponse:
    return _editor(request, None)


@shows_or_saves
@allowed_or_owner("change", RuleSet)
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    return _editor(request, get_object_or_404(rule_sets(), pk=pk))


def _editor(request: HttpRequest, rule_set: RuleSet | None) -> HttpResponse:
    if request.method != "POST":
        return open_editor(request, starts.from_query(request.GET, rule_set), rule_set)
    if "back" in request.POST:
        return open_editor(request, starts.Start(drafts.as_typed(request.POST)), rule_set)
    if "keep" in request.POST:
        draft = drafts.keep(drafts.as_typed(request.POST), rule_set, request.user)
        messages.success(request, _("The draft is kept. Nothing was published."))
        return redirect(draft)
    return review_or_publish(request, RuleSetForm(request.POST, rule_set))


@require_POST
@allowed_or_owner("change", RuleSet)
def figures(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    """The parts of the editor that follow the form. It saves nothing."""
    rule_set = None if pk is None else get_object_or_404(rule_sets(), pk=pk)
    form = RuleSetForm(request.POST, rule_set)
    context: dict[str, object] = {"side_bets": side_bet_figures(form)}
    if not form.has_sound_rules:
        faults = [each for each in form.faulty_fields() if each[1].name not in form.base_fields]
        context |= {"form": form, "faults": faults}
        return render(request, "houserules/live/stale.html", context)
    found, pace = Figures(form.house, rule_set), PaceForm(request.POST)
    context |= {"figures": found, "pace": pace}
    if pace.is_valid():
        context |= {"win": pace.win_at(found.edge), "win_before": pace.win_at(found.edge_before)}
    return render(request, "houserules/live/fresh.html", context)


@shows_or_saves
@allowed_or_owner("change", Draft)
def discard_draft(request: HttpRequest, pk: int) -> HttpResponse:
    if request.method != "POST":
        draft = get_object_or_404(Draft, pk=pk)
        return render(request, "houserules/discard.html", {"draft": draft})
    copy_id = (
        Draft.objects.filter(pk=pk, rule_set__owner__isnull=False).values_list("rule_set").first()
    )
    with writing():
        Draft.objects.filter(pk=pk).delete()
    messages.success(request, _("The draft is discarded."))
    return redirect("houserules:versions", *copy_id) if copy_id else redirect("houserules:list")
