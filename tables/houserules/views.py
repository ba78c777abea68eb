from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required, permission_required
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from tables.blackjack.rules import Rules
from tables.wording import rules as wording
from tables.wording.names import WAGERS

from . import history, layout, saving
from .defaults import classic
from .forms import NAME_TAKEN, RuleSetForm
from .models import RuleSet
from .versions import EditConflictError

VERSIONS_PER_PAGE = 20


@require_safe
@login_required
@permission_required("houserules.view_ruleset", raise_exception=True)
def rule_set_list(request: HttpRequest) -> HttpResponse:
    rows = [(each, _main_rules(each.current.house.rules)) for each in _rule_sets()]
    return render(request, "houserules/list.html", {"rows": rows})


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@permission_required("houserules.add_ruleset", raise_exception=True)
def create(request: HttpRequest) -> HttpResponse:
    source = _source(request)
    form = RuleSetForm(_posted(request), source.current.house if source else classic())
    if form.is_valid():
        try:
            rule_set = saving.create(form.cleaned_data["name"], form.house, request.user)
        except saving.NameTakenError:
            form.add_error("name", NAME_TAKEN)
        else:
            message = _("“%(name)s” is saved. Add a table to deal it.")
            messages.success(request, message % {"name": rule_set.name})
            return redirect("houserules:versions", rule_set.pk)
    return _editor(request, form, source=source, sources=RuleSet.objects.all())


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@permission_required("houserules.change_ruleset", raise_exception=True)
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    rule_set = get_object_or_404(_rule_sets(), pk=pk)
    form = RuleSetForm(_posted(request), rule_set.current.house, rule_set)
    if form.is_valid():
        try:
            revision = saving.revise(
                pk,
                form.cleaned_data["name"],
                form.house,
                request.user,
                based_on=form.version_seen,
                name_seen=form.cleaned_data["name_seen"],
            )
        except saving.NameTakenError:
            form.add_error("name", NAME_TAKEN)
        except EditConflictError:
            return _conflict(request, form, _rule_sets().get(pk=pk))
        else:
            _report(request, revision, form.version_seen)
            return redirect("houserules:versions", pk)
    return _editor(request, form, rule_set=rule_set)


@require_safe
@login_required
@permission_required("houserules.view_ruleset", raise_exception=True)
def versions(request: HttpRequest, pk: int) -> HttpResponse:
    rule_set = get_object_or_404(_rule_sets(), pk=pk)
    numbers = range(rule_set.current.number, 0, -1)
    page = Paginator(numbers, VERSIONS_PER_PAGE).get_page(request.GET.get("page"))
    entries = history.entries(rule_set, page[-1], page[0])
    context = {"rule_set": rule_set, "page": page, "entries": entries}
    return render(request, "houserules/versions.html", context)


def _rule_sets() -> QuerySet[RuleSet]:
    return RuleSet.objects.select_related("newest__saved_by")


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _source(request: HttpRequest) -> RuleSet | None:
    if "from" not in request.GET:
        return None
    try:
        return get_object_or_404(_rule_sets(), pk=request.GET["from"])
    except ValueError:
        raise Http404 from None


def _main_rules(rules: Rules) -> list[str]:
    return [
        wording.blackjack_line(rules),
        wording.decks_line(rules),
        wording.dealer_line(rules),
        *([wording.hole_card_line(rules)] if rules.hole_card == "none" else []),
        wording.surrender_line(rules),
        *wording.premium_lines(rules),
        *(_("Side bet: %(name)s") % {"name": WAGERS[bet]} for bet in rules.side_bets),
    ]


def _editor(request: HttpRequest, form: RuleSetForm, **context: object) -> HttpResponse:
    context |= {"sections": layout.sections(form), "faults": layout.faulty_fields(form)}
    return render(request, "houserules/editor.html", {"form": form, **context})


def _conflict(request: HttpRequest, form: RuleSetForm, rule_set: RuleSet) -> HttpResponse:
    conflict = {
        "entries": history.entries(rule_set, form.version_seen + 1, rule_set.current.number),
        "is_renamed": rule_set.name != form.cleaned_data["name_seen"],
    }
    form.catch_up(rule_set)
    return _editor(request, form, rule_set=rule_set, conflict=conflict)


def _report(request: HttpRequest, revision: saving.Revision, version_seen: int) -> None:
    number = revision.rule_set.current.number
    words = {"name": revision.rule_set, "number": number}
    if revision.has_new_version:
        messages.success(request, _("“%(name)s” is saved as version %(number)s.") % words)
    elif revision.is_renamed:
        message = _("Renamed to “%(name)s”. The rules are the same, so there is no new version.")
        messages.success(request, message % words)
    elif number != version_seen:
        messages.info(request, _("These rules are already saved, as version %(number)s.") % words)
    else:
        messages.info(request, _("Nothing changed, so there is no new version."))
