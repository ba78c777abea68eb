from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from tables.lib.sent import whole_number
from tables.lib.signed_in import View
from tables.lib.storage import writing
from trainer.drills.course import skill_called
from trainer.drills.skill import Skill
from trainer.drills.skills.house_questions import HouseQuestions
from trainer.drills.skills.lessons import lesson_number
from trainer.models import Lesson, Sprint
from trainer.models.practice import FAULTY

from ..access import trainee_or_404
from ..manual.views import lesson_page
from ..material import kinds_for_exams, reaching, skill_named
from ..review import MOST_COUNTED, due_kinds, mistakes_waiting
from ..trainee import Trainee
from .attempt_words import Answered
from .modes import SPRINT_TIME, Mistakes, Practice, Review, Sprinting
from .question_page import QuestionPage
from .speech import says


def _takes_answers(view: View) -> View:
    return require_http_methods(["GET", "POST"])(login_required(view))


def _not_in_course(request: HttpRequest, trainee: Trainee, name: str) -> HttpResponse:
    """A skill can leave the course while a trainee has its page open."""
    lessons = Lesson.objects.filter(reaching(trainee.rule_set.pk, trainee.material_classes))
    number = lesson_number(name)
    was_theirs = lessons.filter(pk=number).exists() if number else name == HouseQuestions.name
    if not (was_theirs or trainee.attempts.filter(skill=name).exists()):
        raise Http404
    messages.info(request, _("That skill is no longer part of this course."))
    course = reverse("trainer:course", args=[trainee.rule_set.pk])
    return HttpResponseClientRedirect(course) if HtmxDetails(request) else redirect(course)


def _chosen_level(request: HttpRequest, trainee: Trainee, skill: Skill) -> int | None:
    level = whole_number(request.GET.get("level", ""))
    return level if level in trainee.course.levels(skill) else None


@require_safe
@login_required
def lesson(request: HttpRequest, rule_set_id: int, skill: str) -> HttpResponse:
    trainee = trainee_or_404(request, rule_set_id)
    number = lesson_number(skill)
    if number and (written := trainee.lessons.filter(pk=number).first()):
        return lesson_page(request, trainee, written)
    found = trainee.course.skill(skill)
    if found is None:
        return _not_in_course(request, trainee, skill)
    context = {
        "rule_set": trainee.rule_set,
        "house": trainee.house,
        "skill": found,
        "lesson": found.lesson(trainee.house),
        "goal": trainee.goal(found),
    }
    return render(request, "trainer/practice/lesson.html", context)


@_takes_answers
def drill(request: HttpRequest, rule_set_id: int, skill: str) -> HttpResponse:
    trainee = trainee_or_404(request, rule_set_id)
    found = trainee.course.skill(skill)
    if found is None:
        return _not_in_course(request, trainee, skill)
    kind = trainee.course.kind(found, request.GET.get("kind", ""))
    return QuestionPage(
        request,
        Practice(trainee, found, _chosen_level(request, trainee, found), kind),
        "trainer/practice/drill.html",
        levels=trainee.course.levels(found),
    ).respond()


@_takes_answers
def review(request: HttpRequest, rule_set_id: int) -> HttpResponse:
    trainee = trainee_or_404(request, rule_set_id)
    return QuestionPage(
        request,
        Review(trainee),
        "trainer/practice/review.html",
        # Templates call such functions, and so see things as they are after the answer.
        left=lambda: len(due_kinds(trainee, timezone.now())),
    ).respond()


@_takes_answers
def mistakes(request: HttpRequest, rule_set_id: int) -> HttpResponse:
    trainee = trainee_or_404(request, rule_set_id)
    return QuestionPage(
        request,
        Mistakes(trainee),
        "trainer/practice/mistakes.html",
        left=partial(mistakes_waiting, trainee),
        most_counted=MOST_COUNTED,
    ).respond()


@_takes_answers
def sprint(request: HttpRequest, rule_set_id: int, skill: str) -> HttpResponse:
    trainee = trainee_or_404(request, rule_set_id)
    found = trainee.course.skill(skill)
    if found is None:
        return _not_in_course(request, trainee, skill)
    level = _chosen_level(request, trainee, found) or trainee.level(found)
    if request.method == "POST":
        with writing():
            started = Sprint.objects.create(
                **trainee.own,
                rule_version=trainee.version,
                skill=skill,
                level=level,
                ends_at=timezone.now() + SPRINT_TIME,
            )
        return redirect("trainer:sprinting", rule_set_id, skill, started.pk)
    context = {
        "rule_set": trainee.rule_set,
        "skill": found,
        "level": level,
        "levels": trainee.course.levels(found),
        "best": _best_sprint(trainee, found, level),
        "rule_version": trainee.version,
        "says": _may_be_said(trainee, found, level),
    }
    return render(request, "trainer/practice/sprint_start.html", context)


def _may_be_said(trainee: Trainee, skill: Skill, level: int) -> bool:
    asked = (trainee.course.specimen(skill, kind) for kind in trainee.course.kinds(skill, level))
    return any(says(skill, skill.pose(trainee.house, q.kind, q.given).form) for q in asked)


@_takes_answers
def sprinting(request: HttpRequest, rule_set_id: int, skill: str, sprint_id: int) -> HttpResponse:
    trainee = trainee_or_404(request, rule_set_id)
    run = get_object_or_404(Sprint, **trainee.own, skill=skill, pk=sprint_id)
    found = trainee.course.skill(skill)
    mode = Sprinting(trainee, found or skill_named(skill) or skill_called(skill), run)
    if found is None and not mode.is_over:
        return _not_in_course(request, trainee, skill)
    return QuestionPage(
        request,
        mode,
        "trainer/practice/sprint.html",
        best=partial(_best_sprint, trainee, mode.skill, run.level),
        misses=partial(_misses_in, mode),
    ).respond()


def _misses_in(mode: Sprinting) -> list[Answered]:
    missed = mode.attempts.filter(FAULTY).exclude(kind__in=kinds_for_exams())
    return [Answered(attempt) for attempt in missed.select_related("rule_version").order_by("id")]


def _best_sprint(trainee: Trainee, skill: Skill, level: int) -> Sprint | None:
    """Accuracy first: a sprint below the target sets no record, however many it got."""
    sprints = Sprint.objects.filter(**trainee.own, skill=skill.name, level=level, right__gt=0)
    sprints, percent = sprints.filter(trainee.keys.same_for(skill)), trainee.goal(skill).percent
    accurate = sprints.alias(spare=F("right") * 100 - F("answered") * percent).filter(spare__gte=0)
    # Method is held to the same share, of the right answers.
    proper = accurate.alias(over=F("improper") * 100 - F("right") * (100 - percent))
    return proper.filter(over__lte=0).order_by("-right", "id").first()
