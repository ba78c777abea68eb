"""A version's cards for printing. Any signed-in user who may read it may have them."""

from dataclasses import replace

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tables.wording import rules as wording

from .. import summaries
from ..analysis.analyses import analysis_of
from ..analysis.charts import marked_chart
from ..analysis.edges import Edge, other_edges
from .access import version_or_404


@require_safe
@login_required
def rules_card(request: HttpRequest, pk: int) -> HttpResponse:
    version = version_or_404(request, pk)
    house, analysis = version.house, analysis_of(version)
    lines = [*wording.all_lines(house.rules), wording.rounding_line(house.rules)]
    if shuffler := wording.house_lines(house).get("shuffler"):
        lines.append(shuffler)
    context = {
        "version": version,
        "lines": lines,
        "pay_tables": summaries.pay_tables_in_full(house),
        "edge": Edge(analysis.house_edge_percent),
        "other_edges": other_edges(analysis, house.rules),
    }
    return render(request, "houserules/rules_card.html", context)


@require_safe
@login_required
def strategy_card(request: HttpRequest, pk: int) -> HttpResponse:
    version = version_or_404(request, pk)
    analysis = analysis_of(version)
    context = {
        "version": version,
        "lines": summaries.main_rules(replace(version.house.rules, side_bets={})),
        "edge": Edge(analysis.house_edge_percent),
        "chart": marked_chart(analysis),
    }
    return render(request, "houserules/strategy_card.html", context)
