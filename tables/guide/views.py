from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from tables.houserules import defaults
from tables.houserules.models import RuleSet, RuleVersion

from .page import guide_to


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    first = RuleSet.objects.offered().first()
    return _guide(request, first.current if first else None)


@require_safe
def rule_set(request: HttpRequest, pk: int) -> HttpResponse:
    return _guide(request, get_object_or_404(RuleSet, pk=pk).current)


@require_safe
def version(request: HttpRequest, pk: int) -> HttpResponse:
    return _guide(request, get_object_or_404(RuleVersion, pk=pk))


def _guide(request: HttpRequest, version: RuleVersion | None) -> HttpResponse:
    rule_sets = RuleSet.objects.offered().select_related("newest")
    with_premiums = (each for each in rule_sets if each.current.house.rules.premiums)
    context = {
        **guide_to(version.house if version else defaults.classic()),
        "version": version,
        "rule_sets": rule_sets,
        "rule_set_with_premiums": next(with_premiums, None),
    }
    return render(request, "guide/guide.html", context)
