"""A dealer reads a briefing, acknowledges it and answers its questions."""

from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from tables.lib.sent import shows_or_saves, whole_number
from tables.lib.signed_in import user_id_of
from trainer.course.practice.question_page import ask_again
from trainer.course.practice.speech import read_tapped
from trainer.drills.answers import UnreadableError

from ..access import classes_read_by
from ..assignments.standing import standings_in
from ..models import Briefing, BriefingAttempt, BriefingDuty, BriefingQuestion, SchoolClass
from . import taking
from .outstanding import open_to
from .shown import told, worked


def _own_or_404(request: HttpRequest, briefing_id: int) -> Briefing:
    own = Briefing.objects.filter(user=user_id_of(request))
    return get_object_or_404(own.select_related("before", "after__rule_set"), pk=briefing_id)


@login_required
@shows_or_saves
def briefing(request: HttpRequest, briefing_id: int) -> HttpResponse:
    found, status = _own_or_404(request, briefing_id), 200
    if request.method == "POST":
        if found.acknowledged_at or "acknowledge" in request.POST:
            taking.start(found, whole_number(request.POST.get("number", "")) or 0)
            return redirect("school:briefing_questions", found.pk)
        messages.error(request, _("Tick the box to acknowledge that you have read the changes."))
        status = 400
    attempts = list(found.attempts.all())
    later = found.user.briefings.exclude(took_effect_at=None).filter(
        after__rule_set=found.after.rule_set_id, after__number__gt=found.after.number
    )
    context = {
        **_standing(found),
        "changes": told(found.before, found.after),
        "is_superseded": found.passed_at and later.exists(),
        "finished": [each for each in attempts if each.finished_at],
        "running": next((each for each in attempts if not each.finished_at), None),
        "number": len(attempts) + 1,
        "pass_percent": taking.PASS_PERCENT,
    }
    return render(request, "school/briefings/briefing.html", context, status=status)


def _standing(found: Briefing) -> dict[str, object]:
    """Whether it can be taken, when its rules begin, and what comes after it."""
    waiting = open_to(found.user_id)
    duty, until = waiting.filter(briefing=found).first(), taking.paused_until(found)
    live = found.duties.filter(
        dropped_at=None, enrolment__left_at=None, enrolment__school_class__is_archived=False
    )
    asking = SchoolClass.objects.filter(
        pk__in=live.filter(is_in_force=True).values("enrolment__school_class")
    )
    rechecks = (
        standing
        for each in asking
        for standing in standings_in(each, each.assignments.exclude(recheck=None), [found.user_id])
    )
    return {
        "briefing": found,
        "duty": duty,
        "minutes_to_wait": until and -((timezone.now() - until) // timedelta(minutes=1)),
        "coming": None if found.took_effect_at else live.order_by("due_on").first(),
        "is_waiting": not (duty or found.passed_at) and live.exists(),
        "next_duty": None if duty else waiting.first(),
        "rechecks": [each for each in rechecks if each.is_to_do] if found.passed_at else [],
    }


@login_required
@shows_or_saves
def questions(request: HttpRequest, briefing_id: int) -> HttpResponse:
    found = _own_or_404(request, briefing_id)
    asked = BriefingQuestion.objects.filter(attempt__briefing=found)
    if request.method != "POST":
        last = asked.filter(pk=whole_number(request.GET.get("after", "")) or 0).first()
        return _turn(request, found, last)
    question = get_object_or_404(asked, pk=whole_number(request.POST.get("attempt", "")) or 0)
    try:
        reply = read_tapped(worked(found, question).asked.posed.form, dict(request.POST.lists()))
    except UnreadableError as error:
        if question == taking.open_question(found) and taking.can_be_taken(found):
            if HtmxDetails(request):
                return ask_again(str(error))
            return _turn(request, found, error=str(error), typed=request.POST.get("answer", ""))
        reply = None
    if reply:
        taking.answer(question, reply)
    if not HtmxDetails(request):
        return redirect(f"{request.path}?after={question.pk}")
    question.refresh_from_db()
    # The answer that stands, sent once more, is no second try.
    was_repeated = reply is None or reply.value != question.answer
    return _turn(request, found, question, was_repeated=was_repeated)


def _turn(
    request: HttpRequest, found: Briefing, last: BriefingQuestion | None = None, **more: object
) -> HttpResponse:
    """The verdict on the `last` answer, and then the open question or the attempt's result."""
    last, is_fragment = last if last and last.answered_at else None, bool(HtmxDetails(request))
    found.refresh_from_db(fields=["acknowledged_at", "passed_at", "took_effect_at"])
    question = taking.open_question(found) if taking.can_be_taken(found) else None
    attempt = found.attempts.last()
    is_just_over = last and attempt and last.attempt_id == attempt.pk and attempt.finished_at
    if not (question or is_just_over):
        page = reverse("school:briefing", args=[found.pk])
        return HttpResponseClientRedirect(page) if is_fragment else redirect(page)
    context = {
        "frame": f"trainer/practice/{'fragment' if is_fragment else 'page'}.html",
        "address": request.path,
        "briefing": found,
        "attempt": attempt,
        "place": question and question.number,
        "asked": question and worked(found, question).asked,
        "last": last and worked(found, last),
        "is_stopped": last and not last.is_right,
        **({} if question else _standing(found)),
        **more,
    }
    return render(request, "school/briefings/questions.html", context)


@login_required
@require_safe
def result(request: HttpRequest, attempt_id: int) -> HttpResponse:
    """For its dealer, and for those who read a class that asked for it at the time."""
    finished = BriefingAttempt.objects.exclude(finished_at=None)
    attempt = get_object_or_404(finished.select_related("briefing__user"), pk=attempt_id)
    found, at = attempt.briefing, attempt.finished_at
    is_own, duty = found.user_id == user_id_of(request), None
    if not is_own:
        seen = BriefingDuty.objects.filter(
            Q(enrolment__left_at=None) | Q(enrolment__left_at__gte=at),
            Q(enrolment__school_class__archived_at=None)
            | Q(enrolment__school_class__archived_at__gte=at),
            enrolment__school_class__in=classes_read_by(request.user),
            briefing=found,
        )
        duty = get_object_or_404(seen.order_by("pk")[:1])
    context = {
        "briefing": found,
        "attempt": attempt,
        "duty": duty,
        "marked": [worked(found, each) for each in attempt.questions.all()],
    }
    return render(request, "school/briefings/result.html", context)
