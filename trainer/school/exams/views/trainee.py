"""Sitting an exam, and reading its result."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from tables.lib.sent import shows_or_saves, whole_number
from tables.lib.signed_in import user_id_of
from tables.lib.storage import writing
from tables.live.clock.pulse import last_beat
from trainer.course.arrivals import arrival_of
from trainer.course.practice.question_page import ask_again
from trainer.course.practice.speech import read_tapped
from trainer.course.practice.timing import milliseconds_between
from trainer.drills.answers import UnreadableError
from trainer.school.access import enrolments_seen_by, reads, teaches
from trainer.school.models import Enrolment, Exam, Sitting
from trainer.shifts.debrief.views import debrief_context

from .. import as_attempts, finishing
from ..allowances import (
    allowances_of,
    attempts_of,
    minutes_for_next,
    recertifying_with,
    sittings_of,
    used_by,
)
from ..closed_book import running_for
from ..finishing import finish_if_over, finish_overdue
from ..leaving_tables import leave_tables, rounds_in_play
from ..outages import lost_since
from ..outdated import outdated_among
from ..secrecy import secret_numbers
from ..sitting import CannotStartError, answer, begin_audition, open_question, start, why_not
from ..terms import Terms
from ..words import reasons, terms_context


def _own_sitting_or_404(request: HttpRequest, sitting_id: int) -> Sitting:
    own = Sitting.objects.filter(enrolment__user_id=user_id_of(request))
    return get_object_or_404(own.select_related("rule_version"), pk=sitting_id)


@login_required
@shows_or_saves
def exam_start(request: HttpRequest, exam_id: int) -> HttpResponse:
    exam = get_object_or_404(Exam.objects.select_related("school_class"), pk=exam_id)
    own = Enrolment.objects.filter(school_class=exam.school_class, user_id=user_id_of(request))
    members = own.filter(left_at=None)
    if not members and request.method != "POST" and reads(request.user, exam.school_class_id):
        return redirect("school:exam", exam.school_class_id, exam.pk)
    enrolment = get_object_or_404(members)
    hands_in_play = rounds_in_play(enrolment.user_id)
    if request.method == "POST":
        if hands_in_play and "leave_round" not in request.POST:
            # Its page was opened before the deal, and so gave no warning.
            return redirect("school:exam_start", exam.pk)
        try:
            started = start(exam, enrolment, whole_number(request.POST.get("number", "")))
        except CannotStartError as error:
            if not why_not(exam, enrolment):
                messages.error(request, str(error))
            return redirect("school:exam_start", exam.pk)
        if started.finished_at is None:
            leave_tables(enrolment.user_id)
        return redirect("school:sitting", started.pk)
    finish_overdue(sittings_of(exam, enrolment))
    sittings = list(sittings_of(exam, enrolment))
    running = next((each for each in sittings if each.finished_at is None), None)
    context = {
        "exam": exam,
        "outdated": outdated_among([enrolment], sittings),
        "finished": [each for each in sittings if each.finished_at],
        "running": running,
        "number": len(sittings) + 1,
        "attempts": attempts_of(exam, enrolment),
        "extra_minutes": minutes_for_next(allowances_of(exam, enrolment)),
        "hands_in_play": hands_in_play,
        "recertification": recertifying_with(exam, enrolment),
        "why_not": why_not(exam, enrolment),
        **(
            terms_context(running.terms)
            if running
            else terms_context(exam.terms, exam.school_class.rule_version)
        ),
    }
    return render(request, "school/exams/start.html", context)


@login_required
@require_http_methods(["GET", "POST"])
def sitting(request: HttpRequest, sitting_id: int) -> HttpResponse:
    arrived_at, found = arrival_of(request), _own_sitting_or_404(request, sitting_id)
    if request.method != "POST":
        return _show(request, found)
    number = whole_number(request.POST.get("attempt", "")) or 0
    question = get_object_or_404(found.questions, number=number, asked_at__isnull=False)
    is_as_shown = request.POST.get("showing") in (None, as_attempts.showing_of(question))
    try:
        form = as_attempts.asked(found, question).posed.form
        reply = read_tapped(form, dict(request.POST.lists()))
    except UnreadableError as error:
        if is_as_shown and not (question.answered_at or found.finished_at):
            if HtmxDetails(request):
                return ask_again(str(error))
            return _show(request, found, error=str(error), typed=request.POST.get("answer", ""))
        reply = None
    on_screen = _on_screen(request)
    if reply and is_as_shown:
        answer(found, question, reply, arrived_at, on_screen)
    question.refresh_from_db(fields=["answer", "answered_at", "on_screen"])
    # The page that answered asks again only because it has not been shown what comes next.
    is_unseen = on_screen is not None and on_screen == question.on_screen
    was_withdrawn = not (is_as_shown and question.answered_at)
    # The answer that stands, sent once more, is no second try.
    was_repeated = not was_withdrawn and (reply is None or reply.value != question.answer)
    if HtmxDetails(request) or was_withdrawn:
        notices = {"was_repeated": was_repeated, "was_withdrawn": was_withdrawn}
        return _show(request, found, is_unseen=is_unseen, **notices)
    return redirect("school:sitting", found.pk)


def _on_screen(request: HttpRequest) -> int | None:
    """On this page, and on any that showed the question before it: a reload buys no time."""
    here, before = (whole_number(request.POST.get(name, "")) for name in ("on_screen", "before"))
    return None if here is None or before is None else here + before


def _show(
    request: HttpRequest, found: Sitting, *, is_unseen: bool = False, **more: object
) -> HttpResponse:
    question, is_fragment = open_question(found), bool(HtmxDetails(request))
    now, asked_at = timezone.now(), question.asked_at if question else None
    is_time_up = now >= found.deadline
    if found.finished_at or (found.shift_id and not is_time_up):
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
        "asked": question and as_attempts.asked(found, question),
        "showing": question and as_attempts.showing_of(question),
        "before": 0 if is_unseen else milliseconds_between(asked_at or now, now),
        "is_time_up": is_time_up,
        **more,
    }
    return render(request, "school/exams/sitting.html", context)


@login_required
@require_safe
def clock(request: HttpRequest, sitting_id: int) -> HttpResponse:
    """An open page keeps asking, since an outage or an instructor may move the deadline."""
    found = _own_sitting_or_404(request, sitting_id)
    if not found.finished_at and (not found.can_go_on or lost_since(found, last_beat())):
        with writing():
            finish_if_over(found)
    return JsonResponse({"left": found.milliseconds_left, "isOver": bool(found.finished_at)})


@login_required
@require_safe
def closed_book(request: HttpRequest) -> HttpResponse:
    if running := running_for(user_id_of(request)):
        return render(request, "school/exams/closed_book.html", {"running": running})
    page = request.GET.get("next", "")
    is_ours = page.startswith("/") and url_has_allowed_host_and_scheme(page, allowed_hosts=None)
    return redirect(page if is_ours else "school:home")


@login_required
@require_POST
def audition(request: HttpRequest, sitting_id: int) -> HttpResponse:
    begin_audition(_own_sitting_or_404(request, sitting_id))
    return redirect("school:sitting", sitting_id)


@login_required
@require_POST
def hand_in(request: HttpRequest, sitting_id: int) -> HttpResponse:
    finishing.hand_in(_own_sitting_or_404(request, sitting_id), arrival_of(request))
    return redirect("school:sitting_result", sitting_id)


@login_required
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
    school_class = found.exam.school_class
    # A compliance officer who is in the class may yet sit this exam.
    is_a_candidate = is_own or school_class.members.filter(user=user_id_of(request)).exists()
    sees_keys = not is_a_candidate or teaches(request.user, school_class.pk)
    is_readable, shift = found.rule_version.is_readable, found.shift
    context = {
        **(debrief_context(request, shift) if is_readable and shift and shift.summary else {}),
        **terms_context(found.terms),
        "sitting": found,
        "is_own": is_own,
        "is_outdated": bool(outdated_among([found.enrolment], [found])),
        "attempts": attempts_of(found.exam, found.enrolment),
        "allowances": used_by(found),
        "seconds_cut": sum(shift.carried.get("cuts", ())) // 1000 if shift else 0,
        "result": found.result,
        "reasons": reasons(terms, found.result),
        "sections": list(zip(terms.sections, found.result["sections"], strict=True)),
        "is_readable": is_readable,
        "marked": as_attempts.marked(found) if is_readable else [],
        "secret": () if sees_keys else secret_numbers(found),
        "counted": sum(section["count"] for section in found.result["sections"]),
    }
    return render(request, "school/exams/result.html", context)
