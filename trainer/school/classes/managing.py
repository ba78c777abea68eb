"""An instructor's page for a class's settings."""

from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tables.lib.locks import exclusively
from tables.lib.public_links import is_unreachable, public_url
from tables.lib.sent import shows_or_saves

from .. import slips
from ..access import in_a_taught_class, refuse_as_archived
from ..briefings import deciding
from ..briefings.lines import duties_in
from ..models import SchoolClass
from ..slip_pages import waiting_for_links
from .archiving import archive, reopen
from .forms import RenameForm

_FOR_A_RUNNING_CLASS = ("open", "renew")


def _running_classes_of(instructor_id: int) -> QuerySet[SchoolClass]:
    return SchoolClass.objects.filter(instructor=instructor_id, is_archived=False)


@in_a_taught_class
@shows_or_saves
def settings(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    action = request.POST.get("action", "rename") if request.method == "POST" else None
    others = _running_classes_of(school_class.instructor_id).exclude(pk=school_class.pk)
    if action is None:
        return _settings_page(request, school_class, RenameForm(others, None, school_class))
    if action in ("archive", "restore"):
        (_archive if action == "archive" else _reopen)(request, school_class)
        return redirect("school:class_settings", school_class.pk)
    if action in deciding.ACTIONS:
        return _decide(request, school_class, action, RenameForm(others, None, school_class))
    with exclusively("class", school_class.pk):
        school_class.refresh_from_db()
        if school_class.is_archived and action in _FOR_A_RUNNING_CLASS:
            return refuse_as_archived(request, school_class)
        if action == "rename":
            form = RenameForm(others, request.POST, school_class)
            if not form.is_valid():
                return _settings_page(request, school_class, form)
            _change(request, school_class, "name", form.cleaned_data["name"])
        elif action in ("open", "close"):
            _change(request, school_class, "is_open_to_join", action == "open")
        elif action == "renew":
            if request.POST.get("token") == school_class.join_token:
                school_class.renew_link()
            messages.success(
                request, _("The class has a new join link. The old one no longer works.")
            )
        else:
            return HttpResponseBadRequest()
    return redirect("school:class_settings", school_class.pk)


def _decide(
    request: HttpRequest, school_class: SchoolClass, action: str, form: RenameForm
) -> HttpResponse:
    if school_class.is_archived:
        return refuse_as_archived(request, school_class)
    try:
        is_done = deciding.decide(request, school_class, action)
    except deciding.BadDayError as error:
        offer = deciding.offer_of(school_class, error.version) | {"day_form": error.form}
        return _settings_page(request, school_class, form, offer)
    if is_done and action != "unschedule" and duties_in(school_class).exists():
        return redirect("school:briefings", school_class.pk)
    return redirect("school:class_settings", school_class.pk)


def _archive(request: HttpRequest, school_class: SchoolClass) -> None:
    signed_out = slips.would_end_without(school_class.members)
    count, refusal = signed_out.count(), slips.why_not_yet(signed_out)
    if refusal or (count and "ends_passwords" not in request.POST):
        unticked = _("The class is not archived. Tick the box to confirm that passwords will end.")
        messages.error(request, refusal or unticked)
        return
    archive(request.user, school_class)
    messages.success(request, _("The class’s settings are saved."))
    if count:
        messages.info(request, waiting_for_links(count))


def _reopen(request: HttpRequest, school_class: SchoolClass) -> None:
    reopen(request.user, school_class)
    messages.success(request, _("The class’s settings are saved."))


def _change(request: HttpRequest, school_class: SchoolClass, field: str, value: object) -> None:
    setattr(school_class, field, value)
    school_class.save(update_fields=[field])
    messages.success(request, _("The class’s settings are saved."))


def _settings_page(
    request: HttpRequest,
    school_class: SchoolClass,
    form: RenameForm,
    offer: dict[str, Any] | None = None,
) -> HttpResponse:
    rule_set = school_class.rule_set
    if offer is None and school_class.has_newer_rules:
        offer = deciding.offer_of(school_class, rule_set.current)
    context = {
        **(offer or {}),
        "school_class": school_class,
        "rule_set": rule_set,
        "form": form,
        "slip_passwords": slips.would_end_without(school_class.members).count(),
        "may_edit_rules": rule_set.may_be_edited_by(request.user),
        "is_unreachable": is_unreachable(request),
        "join_url": public_url(request, school_class.join_path),
    }
    return render(request, "school/classes/settings.html", context)
