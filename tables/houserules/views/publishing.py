"""The only way from any page to a new version, and it leads through the review."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from .. import history
from ..editor import drafts, saving
from ..editor.forms import NAME_TAKEN, RuleSetForm
from ..editor.review import Review
from ..models import RuleSet
from ..versions import EditConflictError
from .access import rule_sets
from .editor_page import refuse

# No version has this number, so a revision that is based on it can only rename.
_UNREVIEWED = 0


def review_or_publish(request: HttpRequest, form: RuleSetForm) -> HttpResponse:
    if not form.is_valid():
        return refuse(request, form)
    try:
        return _revise(request, form, form.rule_set) if form.rule_set else _create(request, form)
    except saving.NameTakenError:
        form.add_error("name", NAME_TAKEN)
        return refuse(request, form)
    except EditConflictError:
        return _conflict(request, form)


def _create(request: HttpRequest, form: RuleSetForm) -> HttpResponse:
    name = form.cleaned_data["name"]
    rule_set = saving.already_created(name, form.house, form.version_note, request.user)
    if rule_set is None:
        review = Review(form.house, form.version_note, None, request.POST)
        if not review.is_passed:
            return _show(request, form, review)
        rule_set = saving.create(name, form.house, form.version_note, request.user)
    message = _("“%(name)s” is saved. Add a table to deal it.")
    messages.success(request, message % {"name": rule_set.name})
    return _finish(request, rule_set)


def _revise(request: HttpRequest, form: RuleSetForm, rule_set: RuleSet) -> HttpResponse:
    based_on = _UNREVIEWED
    if not rule_set.current.holds(form.house, form.version_note):
        if form.version_seen != rule_set.current.number:
            raise EditConflictError
        review = Review(form.house, form.version_note, rule_set, request.POST)
        if not review.is_passed:
            return _show(request, form, review)
        based_on = form.version_seen
    revision = saving.revise(
        rule_set.pk,
        form.cleaned_data["name"],
        form.house,
        form.version_note,
        request.user,
        based_on=based_on,
        name_seen=form.cleaned_data["name_seen"],
    )
    _report(request, revision, form.version_seen)
    return _finish(request, rule_set)


def _show(request: HttpRequest, form: RuleSetForm, review: Review) -> HttpResponse:
    name, rule_set = form.cleaned_data["name"], form.rule_set
    is_new_name = rule_set is None or name not in (form.cleaned_data["name_seen"], rule_set.name)
    if is_new_name and form.name_is_taken():
        raise saving.NameTakenError
    context = {
        "review": review,
        "loses_note": form.loses_a_presets_note,
        "figures": review.figures,
        "rule_set": rule_set,
        "new_name": name if is_new_name else "",
        "typed": drafts.as_typed(request.POST),
    }
    return render(request, "houserules/review.html", context)


def _finish(request: HttpRequest, rule_set: RuleSet) -> HttpResponse:
    drafts.drop_published(drafts.as_typed(request.POST), request.user)
    return redirect("houserules:versions", rule_set.pk)


def _conflict(request: HttpRequest, form: RuleSetForm) -> HttpResponse:
    assert form.rule_set is not None
    rule_set = form.rule_set = rule_sets().get(pk=form.rule_set.pk)
    unseen = rule_set.versions.filter(number__gt=form.version_seen).order_by("-number")
    conflict = {
        "entries": history.entries(unseen),
        "is_renamed": rule_set.name != form.cleaned_data["name_seen"],
    }
    form.catch_up(rule_set)
    return refuse(request, form, conflict=conflict)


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
