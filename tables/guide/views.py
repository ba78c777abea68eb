from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from tables.houserules import defaults
from tables.houserules.models import RuleSet, RuleVersion
from tables.houserules.visibility import versions_open_to

from .page import guide_to


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    first = RuleSet.objects.offered().readable().first()
    return _guide(request, first.current if first else None)


@require_safe
def rule_set(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(RuleSet, pk=pk)
    newest = versions_open_to(request.user).filter(rule_set=found).order_by("number").last()
    if newest is None:
        raise Http404
    return _guide(request, newest)


@require_safe
def version(request: HttpRequest, pk: int) -> HttpResponse:
    return _guide(request, get_object_or_404(versions_open_to(request.user), pk=pk))


def _has_newer(request: HttpRequest, version: RuleVersion) -> bool:
    newer = versions_open_to(request.user).filter(number__gt=version.number)
    return newer.filter(rule_set=version.rule_set_id).exists()


def _guide(request: HttpRequest, version: RuleVersion | None) -> HttpResponse:
    rule_sets = RuleSet.objects.offered().readable().select_related("newest")
    with_premiums = (each for each in rule_sets if each.current.house.rules.premiums)
    context = {
        **guide_to(version.house if version else defaults.starting_house()),
        "version": version,
        "has_newer": version and _has_newer(request, version),
        "rule_sets": rule_sets,
        "rule_set_with_premiums": next(with_premiums, None),
    }
    return render(request, "guide/guide.html", context)
