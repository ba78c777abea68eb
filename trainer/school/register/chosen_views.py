"""What an instructor does with the people that they chose in the register."""

from collections import defaultdict
from typing import Any

from django.contrib import messages
from django.contrib.auth import get_user_model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from tables.lib.sent import posted, shows_or_saves, whole_number
from trainer.course.access import teacher_required

from .. import slips
from ..access import classes_taught_by
from ..models import Recertification, SchoolClass
from . import enrolling, recertifying, recognising
from .filters import Filters
from .forms import ClassForm, RecognitionForm, StartForm, running_classes
from .people import Staff
from .views import register_path

MOST_CHOSEN = 20_000
# Each has a field on the page.
MOST_RECOGNISED = 200


def _chosen(request: HttpRequest, filters: Filters) -> list[int]:
    """A form quotes those whom its page showed, so that nobody who has come to match is added."""
    if request.method == "POST":
        sent = request.POST.get("people", "").split()
    elif "everyone" in request.GET:
        return list(filters.people.filter(is_active=True).values_list("pk", flat=True))
    else:
        sent = request.GET.getlist("person")
    ids = filter(None, map(whole_number, sent[:MOST_CHOSEN]))
    return list(filters.staff.people().filter(pk__in=ids).values_list("pk", flat=True))


@shows_or_saves
@teacher_required
def act(request: HttpRequest, to_recertify: bool) -> HttpResponse:
    staff = Staff(request.user)
    filters = Filters(staff, request.GET)
    ids, back = _chosen(request, filters), register_path(filters.chosen)
    if not ids:
        messages.error(request, _("Tick at least one person first."))
        return redirect(back)
    context: dict[str, Any] = {"to_recertify": to_recertify, "back": back}
    if classes := running_classes(request.user, ids):
        sent = (request.POST or request.GET).get("into", "")
        form = (StartForm if to_recertify else ClassForm)(classes, sent, posted(request))
        school_class = form.school_class
        placing = enrolling.placing(staff, school_class, ids, to_recertify=to_recertify)
        ending = [
            each for each in placing.joining if slips.would_end_on_joining(each, school_class)
        ]
        if form.is_valid() and _is_agreed(request, form, ending):
            try:
                _do(request, form, ids, placing)
            except enrolling.CannotDoError as error:
                form.add_error(None, str(error))
            else:
                return redirect(back)
        context |= {
            "form": form,
            "people": " ".join(map(str, ids)),
            "placing": placing,
            "acting_on": len(placing.placed if to_recertify else placing.joining),
            "ending": ending,
        }
    return render(request, "school/register/chosen.html", context)


def _is_agreed(request: HttpRequest, form: ClassForm, ending: list[Any]) -> bool:
    """Whether the page showed this class, and every password that would end."""
    warned_of = request.POST.get("ending", "").split()
    is_as_shown = request.POST.get("shown") == str(form.school_class.pk)
    if not is_as_shown or any(str(each.pk) not in warned_of for each in ending):
        form.add_error(None, _("Nothing was changed yet. Check who is affected, then confirm."))
    elif why := slips.why_not_yet(get_user_model().objects.filter(pk__in=[e.pk for e in ending])):
        form.add_error(None, why)
    return not form.errors


def _do(request: HttpRequest, form: ClassForm, ids: list[int], placing: enrolling.Placing) -> None:
    school_class = form.school_class
    if isinstance(form, StartForm):
        due = form.cleaned_data["due"]
        done = (
            recertifying.start(request.user, form.exam_to_sit(), due, ids) if placing.placed else 0
        )
        words = ngettext(
            "Recertification has started for %(count)s person.",
            "Recertification has started for %(count)s people.",
            done,
        )
    else:
        done = enrolling.add_to_class(request.user, school_class, ids)
        words = ngettext(
            "%(count)s person was added to “%(name)s”.",
            "%(count)s people were added to “%(name)s”.",
            done,
        )
    if done:
        messages.success(request, words % {"count": done, "name": school_class.name})
    elif placing.members:
        messages.info(request, _("They are in that class already."))
    for why, people in placing.left_out.items():
        told = ngettext("%(why)s: %(count)s person.", "%(why)s: %(count)s people.", len(people))
        messages.info(request, told % {"why": why, "count": len(people)})
    _tell_of_the_locked_out(request, school_class, placing.placed)


def _tell_of_the_locked_out(
    request: HttpRequest, school_class: SchoolClass, people: list[Any]
) -> None:
    """A graduate's password from a slip ended when their intake was archived."""
    if count := slips.locked_out().filter(pk__in=[each.pk for each in people]).count():
        told = ngettext(
            "%(count)s of them needs a password link before they can sign in.",
            "%(count)s of them need a password link before they can sign in.",
            count,
        )
        path = reverse("school:people", args=[school_class.pk])
        messages.warning(request, format_html('<a href="{}">{}</a>', path, told % {"count": count}))


@shows_or_saves
@teacher_required
def recognise(request: HttpRequest) -> HttpResponse:
    filters = Filters(Staff(request.user), request.GET)
    ids, back = _chosen(request, filters), register_path(filters.chosen)
    classes = running_classes(request.user, ids)
    if request.method == "POST":
        classes = [each for each in classes if str(each.pk) == request.POST.get("shown")]
    if not (ids and classes):
        messages.error(request, _("Tick at least one member of a running class first."))
        return redirect(back)
    school_class, left_out = classes[0], defaultdict(list)
    found = recognising.hindrances(request.user, recognising.members_among(school_class, ids))
    members = [each for each, why_not in found.items() if not why_not]
    form = RecognitionForm(members[:MOST_RECOGNISED], posted(request))
    if form.is_valid():
        reason = form.cleaned_data["reason"]
        if done := recognising.recognise(request.user, school_class, form.last_days, reason):
            words = ngettext(
                "%(count)s certificate is issued.", "%(count)s certificates are issued.", done
            )
            messages.success(request, words % {"count": done})
        return redirect(back)
    for member, why_not in found.items():
        if why_not:
            left_out[why_not].append(member.user)
    others = filters.staff.people().filter(pk__in=set(ids) - {each.user_id for each in found})
    if others:
        left_out[_("Not in this class")] = list(others.order_by("sort_key"))
    if later := members[MOST_RECOGNISED:]:
        left_out[_("Too many for one page, so choose them again")] = [each.user for each in later]
    context = {
        "form": form,
        "school_class": school_class,
        "people": " ".join(map(str, form.names)),
        "left_out": dict(left_out),
        "back": back,
    }
    return render(request, "school/register/recognise.html", context)


@require_POST
@teacher_required
def cancel(request: HttpRequest, recertification_id: int) -> HttpResponse:
    taught = Recertification.objects.filter(
        enrolment__school_class__in=classes_taught_by(request.user)
    )
    found = get_object_or_404(taught, pk=recertification_id)
    recertifying.cancel(request.user, found)
    found.refresh_from_db()
    if found.finished_at:
        messages.error(request, _("That recertification has been finished, so it stands."))
    else:
        messages.success(request, _("The recertification is cancelled."))
    return redirect("school:certificates", found.enrolment_id)
