"""Sitting an exam, and reading its result."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from tables.signed_in import user_id_of
from trainer.drills.answers import UnreadableError
from trainer.practice.turns import ask_again, whole_number
from trainer.shifts.debrief.views import debrief_context

from ..access import classes_taught_by, enrolments_seen_by
from ..models import Enrolment, Exam, Sitting
from . import shown
from .finishing import finish, finish_overdue
from .secrecy import secret_numbers
from .sitting import (
    CannotStartError,
    answer,
    begin_audition,
    open_question,
    sittings_of,
    start,
    why_not,
)
from .terms import Terms
from .words import reasons, terms_context


def _own_sitting_or_404(request: HttpRequest, sitting_id: int) -> Sitting:
    own = Sitting.objects.filter(enrolment__user_id=user_id_of(request))
    return get_object_or_404(own.select_related("rule_version"), pk=sitting_id)


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def exam_start(request: HttpRequest, exam_id: int) -> HttpResponse:
    exam = get_object_or_404(Exam.objects.select_related("school_class"), pk=exam_id)
    own = Enrolment.objects.filter(school_class=exam.school_class, user_id=user_id_of(request))
    members = own.filter(left_at=None)
    if not members and classes_taught_by(request.user).filter(pk=exam.school_class_id).exists():
        return redirect("school:exam", exam.school_class_id, exam.pk)
    enrolment = get_object_or_404(members)
    if request.method == "POST":
        try:
            started = start(exam, enrolment, whole_number(request.POST.get("number", "")))
        except CannotStartError as error:
            if not why_not(exam, enrolment):
                messages.error(request, str(error))
            return redirect("school:exam_start", exam.pk)
        return redirect("school:sitting", started.pk)
    finish_overdue(sittings_of(exam, enrolment))
    sittings = list(sittings_of(exam, enrolment))
    running = next((each for each in sittings if each.finished_at is None), None)
    context = {
        "exam": exam,
        "finished": [each for each in sittings if each.finished_at],
        "running": running,
        "number": len(sittings) + 1,
        "why_not": why_not(exam, enrolment),
        **terms_context(running.terms if running else exam.terms),
    }
    return render(request, "school/exams/start.html", context)


@login_required
@never_cache
@require_http_methods(["GET", "POST"])
def sitting(request: HttpRequest, sitting_id: int) -> HttpResponse:
    found = _own_sitting_or_404(request, sitting_id)
    if request.method != "POST":
        return _show(request, found)
    number = whole_number(request.POST.get("attempt", "")) or 0
    question = get_object_or_404(found.questions, number=number, asked_at__isnull=False)
    is_as_shown = request.POST.get("showing") in (None, shown.showing_of(question))
    try:
        reply = shown.asked(found, question).posed.form.read(dict(request.POST.lists()))
    except UnreadableError as error:
        if is_as_shown and not (question.answered_at or found.finished_at):
            if HtmxDetails(request):
                return ask_again(str(error))
            return _show(request, found, error=str(error), typed=request.POST.get("answer", ""))
        reply = None
    if reply and is_as_shown:
        answer(found, question, reply)
    question.refresh_from_db(fields=["answer", "answered_at"])
    was_withdrawn = not (is_as_shown and question.answered_at)
    # The answer that stands, sent once more, is no second try.
    was_repeated = not was_withdrawn and (reply is None or reply.value != question.answer)
    if HtmxDetails(request) or was_withdrawn:
        return _show(request, found, was_repeated=was_repeated, was_withdrawn=was_withdrawn)
    return redirect("school:sitting", found.pk)


def _show(request: HttpRequest, found: Sitting, **more: object) -> HttpResponse:
    question, is_fragment = open_question(found), bool(HtmxDetails(request))
    if found.finished_at or found.shift_id:
        elsewhere = (
            reverse("school:sitting_result", args=[found.pk])
            if found.finished_at
            else reverse("trainer:shift", args=[found.shift_id])
        )
        return HttpResponseClientRedirect(elsewhere) if is_fragment else redirect(elsewhere)
    context = {
        "frame": f"trainer/practice/{'fragment' if is_fragment else 'page'}.html",
        "sitting": found,
        "terms": Terms.from_json(found.terms),
        "asked": question and shown.asked(found, question),
        "showing": question and shown.showing_of(question),
        **more,
    }
    return render(request, "school/exams/sitting.html", context)


@login_required
@require_POST
def audition(request: HttpRequest, sitting_id: int) -> HttpResponse:
    begin_audition(_own_sitting_or_404(request, sitting_id))
    return redirect("school:sitting", sitting_id)


@login_required
@require_POST
def hand_in(request: HttpRequest, sitting_id: int) -> HttpResponse:
    finish(_own_sitting_or_404(request, sitting_id))
    return redirect("school:sitting_result", sitting_id)


@login_required
@never_cache
@require_safe
def result(request: HttpRequest, sitting_id: int) -> HttpResponse:
    seen = Sitting.objects.filter(enrolment__in=enrolments_seen_by(request.user), pk=sitting_id)
    finish_overdue(seen)
    found = get_object_or_404(seen.select_related("rule_version", "enrolment__user", "exam"))
    is_own = found.enrolment.user_id == user_id_of(request)
    if found.finished_at is None:
        if is_own:
            return redirect("school:sitting", found.pk)
        return redirect("school:exam", found.exam.school_class_id, found.exam_id)
    terms = Terms.from_json(found.terms)
    teaches_it = classes_taught_by(request.user).filter(pk=found.exam.school_class_id).exists()
    context = {
        **(debrief_context(request, found.shift) if found.shift else {}),
        **terms_context(found.terms),
        "sitting": found,
        "is_own": is_own,
        "result": found.result,
        "reasons": reasons(terms, found.result),
        "sections": list(zip(terms.sections, found.result["sections"], strict=True)),
        "marked": shown.marked(found),
        "secret": () if teaches_it else secret_numbers(found),
        "counted": sum(section["count"] for section in found.result["sections"]),
    }
    return render(request, "school/exams/result.html", context)
