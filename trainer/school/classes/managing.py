"""An instructor's pages for starting a class and for its settings."""

from datetime import timedelta

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from tables.houserules.history import Entry
from tables.lib.locks import exclusively
from tables.lib.public_links import is_unreachable, public_url
from tables.lib.signed_in import user_id_of
from trainer.course.access import teacher_required
from trainer.course.keys import Keys
from trainer.drills.course import Course
from trainer.drills.skill import Skill

from ..access import refuse_as_archived, taught_class_or_404
from ..models import SchoolClass
from .archiving import archive, reopen
from .forms import NewClassForm, RenameForm
from .founding import found_class
from .joining import join_path

_shows_or_saves = require_http_methods(["GET", "HEAD", "POST"])
_A_DOUBLE_TAP = timedelta(seconds=20)
_FOR_A_RUNNING_CLASS = ("adopt", "open", "renew")
_SWITCHES = {
    "open": ("is_open_to_join", True),
    "close": ("is_open_to_join", False),
}
_ENDINGS = {"archive": archive, "restore": reopen}


def _running_classes_of(instructor_id: int) -> QuerySet[SchoolClass]:
    return SchoolClass.objects.filter(instructor=instructor_id, is_archived=False)


@teacher_required
@_shows_or_saves
def create(request: HttpRequest) -> HttpResponse:
    own, lately = _running_classes_of(user_id_of(request)), timezone.now() - _A_DOUBLE_TAP
    posted = request.POST if request.method == "POST" else None
    form = NewClassForm(request.user, own.filter(created_at__lt=lately), posted)
    if not form.is_valid():
        return render(request, "school/classes/new.html", {"form": form})
    chosen = form.cleaned_data
    with exclusively("classes of an instructor", user_id_of(request)):
        school_class = own.filter(name=chosen["name"]).first() or found_class(
            chosen["name"],
            request.user,
            chosen["rule_set"],
            on_a_copy=chosen["on_a_copy"],
            earlier=chosen.get("earlier"),
        )
    messages.success(request, _("The class is ready. Now add its trainees."))
    return redirect("school:people", school_class.pk)


@teacher_required
@_shows_or_saves
def settings(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = taught_class_or_404(request, class_id)
    action = request.POST.get("action", "rename") if request.method == "POST" else None
    others = _running_classes_of(school_class.instructor_id).exclude(pk=class_id)
    if action is None:
        form = RenameForm(others, None, school_class)
        return _settings_page(request, school_class, form)
    if action in _ENDINGS:
        _ENDINGS[action](school_class)
        messages.success(request, _("The class’s settings are saved."))
        return redirect("school:class_settings", class_id)
    with exclusively("class", class_id):
        school_class.refresh_from_db()
        if school_class.is_archived and action in _FOR_A_RUNNING_CLASS:
            return refuse_as_archived(request, school_class)
        if action == "rename":
            form = RenameForm(others, request.POST, school_class)
            if not form.is_valid():
                return _settings_page(request, school_class, form)
            _change(request, school_class, "name", form.cleaned_data["name"])
        elif action in _SWITCHES:
            _change(request, school_class, *_SWITCHES[action])
        elif action == "renew":
            if request.POST.get("token") == school_class.join_token:
                school_class.renew_link()
            messages.success(
                request, _("The class has a new join link. The old one no longer works.")
            )
        elif action == "adopt":
            _adopt(request, school_class)
        else:
            return HttpResponseBadRequest()
    return redirect("school:class_settings", class_id)


def _change(request: HttpRequest, school_class: SchoolClass, field: str, value: object) -> None:
    setattr(school_class, field, value)
    school_class.save(update_fields=[field])
    messages.success(request, _("The class’s settings are saved."))


def _adopt(request: HttpRequest, school_class: SchoolClass) -> None:
    """Only the version whose changes the instructor was shown."""
    newest = school_class.rule_set.current
    if request.POST.get("version") != str(newest.pk):
        messages.error(request, _("The rules have changed again. Read the changes, then adopt."))
        return
    school_class.rule_version = newest
    school_class.save(update_fields=["rule_version"])
    message = _("The class now uses version %(number)s.")
    messages.success(request, message % {"number": newest.number})


def _changed_by_adopting(school_class: SchoolClass) -> list[Skill]:
    newest = school_class.rule_set.current
    if not (school_class.has_newer_rules and newest.is_readable):
        return []
    return Keys(newest).changed(school_class.rule_version_id, Course(newest.house).skills)


def _settings_page(
    request: HttpRequest, school_class: SchoolClass, form: RenameForm
) -> HttpResponse:
    rule_set = school_class.rule_set
    context = {
        "school_class": school_class,
        "rule_set": rule_set,
        "form": form,
        "newer": school_class.has_newer_rules
        and Entry(rule_set.current, school_class.rule_version),
        "to_recheck": _changed_by_adopting(school_class),
        "may_edit_rules": rule_set.owner_id == request.user.pk or request.user.is_staff,
        "is_unreachable": is_unreachable(request),
        "join_url": public_url(request, join_path(school_class)),
    }
    return render(request, "school/classes/settings.html", context)
