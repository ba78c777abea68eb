"""The rule sets and their versions."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tables.lib.sent import shows_or_saves
from tables.lib.storage import writing

from .. import deleting, history
from ..analysis.edges import edges_of
from ..editor.drafts import changes_of
from ..models import Draft, RuleSet
from ..summaries import main_rules
from .access import allowed_or_owner, allowed_to, rule_sets, version_or_404

VERSIONS_PER_PAGE = 20


@require_safe
@allowed_to("view")
def rule_set_list(request: HttpRequest) -> HttpResponse:
    every = list(rule_sets().order_by("is_retired", "pk"))
    edges = edges_of(each.current for each in every)
    damaged = [each for each in every if each.current.pk not in edges]
    rows = [
        (each, edges[each.current.pk], main_rules(each.current.house.rules))
        for each in every
        if each not in damaged
    ]
    kept = Draft.objects.select_related("rule_set__newest", "saved_by")
    drafts = [(draft, changes_of(draft)) for draft in kept if draft.rule_set not in damaged]
    context = {"rows": rows, "drafts": drafts, "damaged": damaged}
    return render(request, "houserules/list.html", context)


@require_safe
@allowed_or_owner("view", RuleSet)
def versions(request: HttpRequest, pk: int) -> HttpResponse:
    rule_set = get_object_or_404(rule_sets(), pk=pk)
    newest_first = rule_set.versions.select_related("saved_by").order_by("-number")
    page = Paginator(newest_first, VERSIONS_PER_PAGE).get_page(request.GET.get("page"))
    edges = edges_of(page)
    rows = [(entry, edges.get(entry.version.pk)) for entry in history.entries(page)]
    deletable = [version for version in page if deleting.reason_to_keep(version) is None]
    context = {"rule_set": rule_set, "page": page, "rows": rows, "deletable": deletable}
    if rule_set.owner_id:
        context["drafts"] = [(draft, changes_of(draft)) for draft in rule_set.drafts.all()]
    return render(request, "houserules/versions.html", context)


@require_POST
@allowed_to("change")
def set_retired(request: HttpRequest, pk: int, is_retired: bool) -> HttpResponse:
    rule_set = get_object_or_404(RuleSet, pk=pk)
    rule_set.is_retired = is_retired
    with writing():
        rule_set.save(update_fields=["is_retired"])
    message = _("“%(name)s” is retired.") if is_retired else _("“%(name)s” is offered again.")
    messages.success(request, message % {"name": rule_set})
    return redirect("houserules:versions", pk)


@shows_or_saves
@allowed_to("delete")
def delete_version(request: HttpRequest, pk: int) -> HttpResponse:
    version = version_or_404(request, pk)
    if request.method != "POST":
        context = {"version": version, "refusal": deleting.reason_to_keep(version)}
        return render(request, "houserules/delete.html", context)
    try:
        deleting.delete_version(version)
    except deleting.VersionInUseError as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, _("Version %(number)s is deleted.") % {"number": version.number})
    return redirect("houserules:versions", version.rule_set_id)
