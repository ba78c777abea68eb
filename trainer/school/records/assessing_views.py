"""What an instructor writes down: table tests and classroom hours."""

from itertools import groupby

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods

from trainer.course.access import teacher_required

from ..access import (
    running_class_required,
    running_class_required_to_post,
    taught_class_or_404,
    taught_enrolment_or_404,
)
from ..models import BY_PERSON, Certificate, ClassroomHours
from . import signing
from .checklist import lines_of
from .forms import HoursForm, SignOffForm

DAYS_ON_A_PAGE = 10


@require_http_methods(["GET", "HEAD", "POST"])
@teacher_required
@running_class_required_to_post
def sign_off(request: HttpRequest, enrolment_id: int) -> HttpResponse:
    enrolment = taught_enrolment_or_404(request, enrolment_id)
    form = SignOffForm(
        enrolment,
        request.POST if request.method == "POST" else None,
        initial={"assessor": getattr(request.user, "name", "")},
    )
    # Remarks on an anonymised leaver could name them again.
    if form.is_valid() and enrolment.user.is_active:
        saved = signing.sign_off(
            request.user,
            enrolment,
            assessor=form.cleaned_data["assessor"],
            tested_on=form.cleaned_data["tested_on"],
            marks=form.marks,
            is_passed=form.cleaned_data["result"] == "passed",
            remarks=form.cleaned_data["remarks"],
        )
        messages.success(request, _("The table test is recorded."))
        stands = saved == signing.sign_offs_of(enrolment).first()
        if not stands:
            messages.info(request, _("A test with a later date is on record, and that one stands."))
        page = "school:certificates" if saved.is_passed and stands else "school:record"
        return redirect(page, enrolment.pk)
    context = {
        "enrolment": enrolment,
        "school_class": enrolment.school_class,
        "teaches": True,
        "can_suspend": signing.certificates_held(enrolment.user_id, Certificate.Status.VALID),
        "form": form,
        "tests": [(test, lines_of(test.checklist)) for test in signing.sign_offs_of(enrolment)],
    }
    return render(request, "school/records/sign_off.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@teacher_required
@running_class_required_to_post
def hours(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = taught_class_or_404(request, class_id)
    form = HoursForm(school_class, request.POST if request.method == "POST" else None)
    if form.is_valid():
        given = form.cleaned_data
        made = signing.log_hours(
            request.user, given["trainees"], given["held_on"], form.length, given["topic"]
        )
        if made:
            words = ngettext(
                "Logged for %(count)s trainee.", "Logged for %(count)s trainees.", made
            )
            messages.success(request, words % {"count": made})
        if made < len(given["trainees"]):
            words = _("Nobody gets the same entry twice. Give a second lesson another topic.")
            messages.info(request, words)
        return redirect("school:hours", class_id)

    logged = ClassroomHours.objects.filter(enrolment__school_class=school_class)
    days = logged.order_by("-held_on").values_list("held_on", flat=True).distinct()
    page = Paginator(days, DAYS_ON_A_PAGE).get_page(request.GET.get("page"))
    entries = logged.filter(held_on__in=list(page)).select_related("enrolment__user")
    lessons = groupby(
        entries.order_by("-held_on", "topic", "minutes", f"enrolment__{BY_PERSON}"),
        lambda entry: (entry.held_on, entry.topic, entry.minutes),
    )
    context = {
        "school_class": school_class,
        "form": form,
        "page": page,
        "lessons": [list(attended) for _lesson, attended in lessons],
    }
    return render(request, "school/records/hours.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@teacher_required
@running_class_required
def remove_hours(request: HttpRequest, class_id: int) -> HttpResponse:
    """Asks first. `entry` is the id of one entry, or when posted of several with spaces between.

    With `everyone`, the question is about the whole of that entry's lesson.
    """
    school_class = taught_class_or_404(request, class_id)
    sent = (request.POST or request.GET).get("entry", "").split()[:10_000]
    ids = [int(each) for each in sent if each.isdecimal() and len(each) < 19]
    logged = ClassroomHours.objects.filter(enrolment__school_class=school_class)
    chosen = logged.filter(pk__in=ids)
    if request.method != "POST":
        if lesson := chosen.values("pk", "held_on", "minutes", "topic").first():
            one = {"pk": lesson["pk"]}
            alike = {name: value for name, value in lesson.items() if name != "pk"}
            entries = logged.filter(**(alike if "everyone" in request.GET else one))
            context = {
                "school_class": school_class,
                "lesson": lesson,
                "entries": entries.select_related("enrolment__user").order_by(
                    f"enrolment__{BY_PERSON}"
                ),
            }
            return render(request, "school/records/remove_hours.html", context)
    elif removed := chosen.delete()[0]:
        words = ngettext("Removed %(count)s entry.", "Removed %(count)s entries.", removed)
        messages.success(request, words % {"count": removed})
    return redirect("school:hours", class_id)
