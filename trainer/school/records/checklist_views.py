"""Editing a class's checklist. Each change is to one item, so two instructors undo nothing."""

import hashlib
import json

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tables.lib.locks import exclusively
from tables.lib.sent import posted, shows_or_saves

from ..access import in_a_running_class, in_a_taught_class
from ..journal import log
from ..models import JournalEntry, SchoolClass
from ..shared_forms import SEEN, if_posted
from .checklist_form import ItemForm, has_no_room
from .own_checklist import OwnChecklist, checklist_to_json, restore_checklist


def _checklist_of(school_class: SchoolClass) -> OwnChecklist:
    return OwnChecklist(school_class, school_class.rule_version.house)


def _digest(school_class: SchoolClass) -> str:
    """Empty for the stock checklist."""
    stored = checklist_to_json(school_class)
    return hashlib.sha256(json.dumps(stored, sort_keys=True).encode()).hexdigest() if stored else ""


def _log(request: HttpRequest, school_class: SchoolClass) -> None:
    log(request.user, JournalEntry.Action.CHECKLIST, None, school_class=school_class.name)


def _to_the_list(school_class: SchoolClass, key: str = "") -> HttpResponse:
    path = reverse("school:checklist", args=[school_class.pk])
    return redirect(f"{path}#item-{key}" if key else path)


def _is_gone(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    messages.error(request, _("Nothing was changed, since the checklist no longer has that item."))
    return _to_the_list(school_class)


@require_safe
@in_a_taught_class
def checklist(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    seen, own = _digest(school_class), _checklist_of(school_class)
    keys = ["", "", *(item.key for item in own.items), ""]
    context = {
        "school_class": school_class,
        # Each with the items that it would follow, once moved up and once moved down.
        "rows": list(zip(own.items, keys, keys[3:], strict=False)),
        "removed": own.removed,
        "seen": seen,
    }
    return render(request, "school/checklist/list.html", context)


@shows_or_saves
@in_a_running_class
def write(request: HttpRequest, school_class: SchoolClass, item: str = "") -> HttpResponse:
    with if_posted(request, exclusively("class", school_class.pk)):
        own = _checklist_of(school_class)
        found = own.find(item)
        # Posted, its words come back in a form for a new item.
        if item and not found and SEEN not in request.POST:
            return _is_gone(request, school_class)
        form = ItemForm(own, found, posted(request))
        if form.is_valid():
            found = found or own.add(form.written)
            own.reword(found, form.written)
            own.move(found, form.cleaned_data["after"])
            found.entry.is_removed = False
            if own.save():
                _log(request, school_class)
            return _to_the_list(school_class, found.key)
    context = {"school_class": school_class, "item": found, "form": form}
    return render(request, "school/checklist/item.html", context)


@require_POST
@in_a_running_class
def arrange(request: HttpRequest, school_class: SchoolClass, item: str) -> HttpResponse:
    """`after` moves it, and `remove` and `put_back` do so. Sent twice, each is done once."""
    with exclusively("class", school_class.pk):
        own, after = _checklist_of(school_class), request.POST.get("after")
        found = own.find(item)
        if not found or (after and not own.find(after)):
            return _is_gone(request, school_class)
        if after is not None:
            own.move(found, after)
        elif "remove" in request.POST:
            if own.items == [found]:
                messages.error(request, _("A checklist needs at least one item."))
                return _to_the_list(school_class)
            item, found.entry.is_removed = own.key_before(found), True
        elif "put_back" in request.POST and found.entry.is_removed:
            if found.is_own and own.is_full:
                messages.error(request, has_no_room())
                return _to_the_list(school_class)
            found.entry.is_removed = False
        if own.save():
            _log(request, school_class)
    return _to_the_list(school_class, item)


@require_POST
@in_a_running_class
def reset(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    with exclusively("class", school_class.pk):
        stored = _digest(school_class)
        if stored not in ("", request.POST.get(SEEN)):
            words = _("Nothing was changed, since the checklist was edited meanwhile. Look again.")
            messages.error(request, words)
            return _to_the_list(school_class)
        if stored:
            restore_checklist(school_class, [])
            _log(request, school_class)
    messages.success(request, _("The class has the standard checklist again."))
    return _to_the_list(school_class)
