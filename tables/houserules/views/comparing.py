from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ..analysis.analyses import analysis_of
from ..analysis.charts import marked_chart
from ..analysis.edges import Edge, other_edges
from ..changes import side_by_side
from ..editor.starts import row_or_404
from ..models import RuleVersion
from .access import allowed_to


@require_safe
@allowed_to("view")
def compare(request: HttpRequest) -> HttpResponse:
    versions = RuleVersion.objects.select_related("rule_set").order_by("rule_set", "-number")
    first, second = (
        row_or_404(versions, request.GET[side]) if request.GET.get(side) else None
        for side in ("first", "second")
    )
    context = {"versions": versions.defer("document"), "first": first, "second": second}
    comparison = _comparison(first, second) if first and second else {}
    return render(request, "houserules/compare.html", context | comparison)


def _comparison(first: RuleVersion, second: RuleVersion) -> dict[str, object]:
    left, right = analysis_of(first), analysis_of(second)
    left_edges = other_edges(left, first.house.rules)
    right_edges = other_edges(right, second.house.rules)
    settings = side_by_side(first.house, second.house)
    return {
        "edges": (Edge(left.house_edge_percent), Edge(right.house_edge_percent)),
        "other_edges": [
            (name, left_edges.get(name), right_edges.get(name)) for name in left_edges | right_edges
        ],
        "differences": [pair for pair in settings if pair.differs],
        "alike": [pair for pair in settings if not pair.differs],
        "chips_differ": first.house.chips != second.house.chips,
        "charts": [(first, marked_chart(left, right)), (second, marked_chart(right, left))],
    }
