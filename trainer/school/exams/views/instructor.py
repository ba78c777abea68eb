"""Setting a class's exams, opening and closing them, and seeing their sittings."""

from collections import Counter, defaultdict

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tables.lib.locks import exclusively
from tables.lib.sent import posted, shows_or_saves
from tables.lib.storage import writing
from trainer.course.keys import Keys
from trainer.school.access import in_a_read_class, in_a_running_class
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
    sittings = defaultdict(list)
    every = list(found.sittings.order_by("number"))
    for sitting in every:
        sittings[sitting.enrolment_id].append(sitting)
    given = defaultdict(list)
    for allowance in found.allowances.all():
        given[allowance.enrolment_id].append(allowance)
    enrolments = school_class.enrolments.select_related("user", "left_under").order_by(BY_PERSON)
    outdated = outdated_among(enrolments, every)
    starts = {pk: each for (pk, at), each in fresh_starts(enrolments).items() if at == found.pk}
    listed = [each for each in enrolments if each.left_at is None or each.pk in sittings]
    listed.sort(key=lambda each: each.left_at is not None)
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
        "has_sittings": bool(sittings),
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
