"""Setting a class's exams, opening and closing them, and seeing their sittings."""

from collections import Counter, defaultdict

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Case, Count, Q, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tables.lib.locks import exclusively
from tables.lib.sent import posted, shows_or_saves
from tables.lib.storage import writing
from trainer.course.keys import Keys
from trainer.school.access import in_a_read_class, in_a_running_class
from trainer.school.finding import narrowed, sought_in
from trainer.school.models import (
    BY_PERSON,
    Allowance,
    Enrolment,
    Exam,
    Recertification,
    SchoolClass,
    Sitting,
)
from trainer.school.overview.readiness import best_results
from trainer.school.shared_forms import if_posted, row_to_edit

from ..adding import add_once, add_ready_made
from ..allowances import Attempts, attempts_in, fresh_starts, minutes_for_next
from ..finishing import finish_overdue
from ..forms import ExamForm
from ..outdated import outdated_among
from ..paper import course_for, unfit_sections
from ..terms import Terms
from ..words import terms_context

_PEOPLE_ON_A_PAGE = 50


def _to(exam: Exam) -> HttpResponse:
    return redirect("school:exam", exam.school_class_id, exam.pk)


def _row(
    exam: Exam,
    enrolment: Enrolment,
    sittings: list[Sitting],
    given: list[Allowance],
    outdated: set[Sitting],
    fresh_start: Recertification | None,
) -> tuple[Enrolment, list[Sitting], Attempts | None, int]:
    """With no attempts for one who will sit no more."""
    counting = (each for each in sittings if each not in outdated)
    attempts = attempts_in(exam, counting, given, fresh_start)
    is_done = enrolment.left_at or attempts.has_passed
    return enrolment, sittings, None if is_done else attempts, minutes_for_next(given)


@in_a_read_class
@require_safe
def exams(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    finish_overdue(Sitting.objects.filter(exam__school_class=school_class))
    current = Q(sittings__enrolment__left_at=None)
    counted = school_class.exams.order_by("pk").annotate(
        sat=Count("sittings__enrolment", filter=current, distinct=True)
    )
    results = best_results(Keys(school_class.rule_version), school_class.members).values()
    passed = Counter(pk for best in results for pk, result in best.items() if result.is_passed)
    context = {
        "school_class": school_class,
        "exams": [(exam, Terms.from_json(exam.terms), passed[exam.pk]) for exam in counted],
        "members": school_class.members.count(),
    }
    return render(request, "school/exams/exams.html", context)


@in_a_running_class
@require_POST
def add_table_test(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    return _to(add_ready_made(school_class))


@in_a_running_class
@shows_or_saves
def edit(
    request: HttpRequest, school_class: SchoolClass, exam_id: int | None = None
) -> HttpResponse:
    course = course_for(school_class).worked_out()
    with if_posted(request, exclusively("class", school_class.pk)):
        exam = row_to_edit(request, school_class.exams.all(), exam_id)
        form = ExamForm(course, exam, posted(request))
        if form.is_valid():
            title, attempts = form.cleaned_data["title"], form.cleaned_data["attempts_allowed"]
            if exam is None:
                return _to(add_once(school_class, title, form.terms, attempts))
            school_class.exams.filter(pk=exam.pk).update(
                title=title, terms=form.terms.to_json(), attempts_allowed=attempts
            )
            return _to(exam)
    context = {"school_class": school_class, "exam": exam, "form": form}
    return render(request, "school/exams/edit.html", context)


@in_a_read_class
@require_safe
def exam(request: HttpRequest, school_class: SchoolClass, exam_id: int) -> HttpResponse:
    found = get_object_or_404(school_class.exams, pk=exam_id)
    finish_overdue(found.sittings.all())
    candidates = school_class.enrolments.filter(
        Q(left_at=None) | Q(pk__in=found.sittings.values("enrolment"))
    )
    sought, members_first = sought_in(request), Case(When(left_at=None, then=0), default=1)
    in_order = narrowed(candidates, sought).order_by(members_first, BY_PERSON, "pk")
    pages = Paginator(in_order.select_related("user", "left_under"), _PEOPLE_ON_A_PAGE)
    page = pages.get_page(request.GET.get("page"))
    listed, sittings, given = list(page), defaultdict(list), defaultdict(list)
    every = list(found.sittings.filter(enrolment__in=listed).order_by("number"))
    for sitting in every:
        sittings[sitting.enrolment_id].append(sitting)
    for allowance in found.allowances.filter(enrolment__in=listed):
        given[allowance.enrolment_id].append(allowance)
    outdated = outdated_among(listed, every)
    starts = {pk: each for (pk, at), each in fresh_starts(listed).items() if at == found.pk}
    context = {
        "school_class": school_class,
        "exam": found,
        "rows": [
            _row(
                found,
                each,
                sittings.get(each.pk, []),
                given[each.pk],
                outdated,
                starts.get(each.pk),
            )
            for each in listed
        ],
        "outdated": outdated,
        "page": page,
        "sought": sought,
        "has_sittings": found.sittings.exists(),
        "recertifying": {each.enrolment_id for each in found.recertifications.under_way()},
        "unfit": unfit_sections(course_for(school_class), Terms.from_json(found.terms)),
        **terms_context(found.terms, school_class.rule_version),
    }
    return render(request, "school/exams/exam.html", context)


@in_a_running_class
@require_POST
def set_open(
    request: HttpRequest, school_class: SchoolClass, exam_id: int, is_open: bool
) -> HttpResponse:
    found = get_object_or_404(school_class.exams, pk=exam_id)
    with writing():
        Exam.objects.filter(pk=found.pk).update(is_open=is_open)
    return _to(found)


@in_a_running_class
@require_POST
def delete(request: HttpRequest, school_class: SchoolClass, exam_id: int) -> HttpResponse:
    with exclusively("exam", exam_id):
        found = get_object_or_404(school_class.exams, pk=exam_id)
        if found.sittings.exists():
            messages.error(request, _("An exam that has been sat is kept. Close it instead."))
            return _to(found)
        if found.recertifications.exists():
            messages.error(request, _("An exam that a recertification names is kept."))
            return _to(found)
        found.delete()
    return redirect("school:exams", school_class.pk)
