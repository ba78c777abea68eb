"""What an instructor writes down: table tests and classroom hours."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.lib.sent import posted, shows_or_saves, whole_number

from ..access import in_a_read_class, in_a_running_class, of_a_read_trainee, refuse_as_archived
from ..models import BY_PERSON, Certificate, ClassroomHours, Enrolment, SchoolClass, SignOff
from . import signing
from .attendance import lessons_among
from .checklist import lines_of
from .forms import HoursForm, SignOffForm

DAYS_ON_A_PAGE = 10


def save_test(request: HttpRequest, enrolment: Enrolment, form: SignOffForm, done: str) -> SignOff:
    saved = signing.sign_off(
        request.user,
        enrolment,
        assessor=form.cleaned_data["assessor"],
        tested_on=form.cleaned_data["tested_on"],
        marks=form.marks,
        is_passed=form.cleaned_data["result"] == "passed",
        remarks=form.cleaned_data["remarks"],
        sheet=form.sheet,
    )
    messages.success(request, done)
    if saved.rule_version_id != enrolment.rule_version.pk:
        words = _("The class’s rules changed meanwhile. The test is saved under %(rules)s.")
        messages.warning(request, words % {"rules": saved.rule_version})
    elif form.is_outdated:
        words = _("The checklist changed meanwhile. The test is saved with the words that you saw.")
        messages.info(request, words)
    return saved


@shows_or_saves
@of_a_read_trainee
def sign_off(request: HttpRequest, enrolment: Enrolment) -> HttpResponse:
    if request.method == "POST" and enrolment.school_class.is_archived:
        return refuse_as_archived(request, enrolment.school_class)
    initial = {"assessor": getattr(request.user, "name", "")}
    form = SignOffForm(enrolment, posted(request), initial=initial)
    is_own = enrolment.user_id == request.user.pk
    # Remarks on an anonymised leaver could name them again.
    if form.is_valid() and enrolment.user.is_active and not is_own:
        saved = save_test(request, enrolment, form, _("The table test is recorded."))
        stands = saved == signing.sign_offs_of(enrolment).first()
        if not stands:
            messages.info(request, _("A test with a later date is on record, and that one stands."))
        page = "school:certificates" if saved.is_passed and stands else "school:record"
        return redirect(page, enrolment.pk)
    context = {
        "enrolment": enrolment,
        "reads": True,
        "is_own": is_own,
        "can_suspend": signing.certificates_held(enrolment.user_id, Certificate.Status.VALID),
        "form": form,
        "tests": [(test, lines_of(test.checklist)) for test in signing.sign_offs_of(enrolment)],
    }
    return render(request, "school/records/sign_off.html", context)


@shows_or_saves
@in_a_read_class
def hours(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    if request.method == "POST" and school_class.is_archived:
        return refuse_as_archived(request, school_class)
    form = HoursForm(school_class, request.user, posted(request))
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
        return redirect("school:hours", school_class.pk)

    logged = ClassroomHours.objects.filter(enrolment__school_class=school_class)
    days = logged.order_by("-held_on").values_list("held_on", flat=True).distinct()
    page = Paginator(days, DAYS_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "school_class": school_class,
        "form": form,
        "page": page,
        "lessons": lessons_among(logged.filter(held_on__in=list(page))),
    }
    return render(request, "school/records/hours.html", context)


@shows_or_saves
@in_a_running_class
def remove_hours(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    """Asks first. `entry` is the id of one entry, or when posted of several with spaces between.

    With `everyone`, the question is about the whole of that entry's lesson.
    """
    sent = (request.POST or request.GET).get("entry", "").split()[:10_000]
    ids = list(filter(None, map(whole_number, sent)))
    logged = ClassroomHours.objects.filter(enrolment__school_class=school_class)
    chosen = logged.filter(pk__in=ids)
    if request.method != "POST":
        if lesson := chosen.values("pk", "held_on", "minutes", "topic").first():
            one = {"pk": lesson["pk"]}
            alike = {name: value for name, value in lesson.items() if name != "pk"}
            entries = logged.filter(**(alike if "everyone" in request.GET else one))
            entries = entries.select_related("enrolment__user").order_by(f"enrolment__{BY_PERSON}")
            context = {"school_class": school_class, "lesson": lesson, "entries": entries}
            return render(request, "school/records/remove_hours.html", context)
    elif removed := chosen.delete()[0]:
        words = ngettext("Removed %(count)s entry.", "Removed %(count)s entries.", removed)
        messages.success(request, words % {"count": removed})
    return redirect("school:hours", school_class.pk)
