"""The instructors' pages for one rule set."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from tables.houserules.models import RuleSet

from ..access import taught_rule_set_or_404, teacher_required
from ..drills.skills.house_questions import version_to_show
from ..drills.worksheet import new_seed
from ..marks import SCORED_ANSWERS
from ..models import HouseQuestion, Target
from ..school.exams.finishing import finish_overdue
from ..school.models import Sitting
from .material import course_of
from .question_form import QuestionForm
from .sheet_form import SheetForm
from .targets import TargetsForm

_shows_or_saves = require_http_methods(["GET", "HEAD", "POST"])


def _page(request: HttpRequest, name: str, rule_set: RuleSet, **context: Any) -> HttpResponse:
    return render(request, f"trainer/teaching/{name}.html", {"rule_set": rule_set, **context})


def _posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@teacher_required
def home(request: HttpRequest, rule_set_id: int) -> HttpResponse:
    rule_set = taught_rule_set_or_404(request, rule_set_id)
    return _page(
        request,
        "home",
        rule_set,
        targets=Target.objects.filter(rule_set=rule_set).count(),
        questions=HouseQuestion.objects.filter(rule_set=rule_set).count(),
    )


@teacher_required
@_shows_or_saves
def targets(request: HttpRequest, rule_set_id: int) -> HttpResponse:
    rule_set = taught_rule_set_or_404(request, rule_set_id)
    form = TargetsForm(rule_set, _posted(request))
    if form.is_valid():
        form.save()
        messages.success(request, _("The targets are saved."))
        return redirect("trainer:teaching:targets", rule_set.pk)
    _focus_first_fault(form)
    return _page(request, "targets", rule_set, form=form, scored=SCORED_ANSWERS)


@teacher_required
def questions(request: HttpRequest, rule_set_id: int) -> HttpResponse:
    rule_set = taught_rule_set_or_404(request, rule_set_id)
    rows = HouseQuestion.objects.filter(rule_set=rule_set).select_related("saved_by")
    listed = [(row, version_to_show(row.versions)) for row in rows]
    return _page(request, "questions", rule_set, listed=listed)


@teacher_required
@_shows_or_saves
def write_question(
    request: HttpRequest, rule_set_id: int, question_id: int | None = None
) -> HttpResponse:
    rule_set = taught_rule_set_or_404(request, rule_set_id)
    rows = HouseQuestion.objects.filter(rule_set=rule_set)
    if question_id is None:
        question = HouseQuestion(rule_set=rule_set, versions={})
    else:
        question = get_object_or_404(rows, pk=question_id)
    others = [row.versions for row in rows if row != question]
    form = QuestionForm(question.versions, others, _posted(request))
    if form.is_valid():
        assert request.user.is_authenticated
        question.versions = form.versions
        question.saved_by, question.saved_at = request.user, timezone.now()
        _finish_overdue_sittings(rule_set)
        question.save()
        messages.success(request, _("The question is saved."))
        page = "new_question" if "another" in request.POST else "questions"
        return redirect(f"trainer:teaching:{page}", rule_set.pk)
    _focus_first_fault(form)
    return _page(request, "question", rule_set, form=form, question=question)


@teacher_required
@_shows_or_saves
def delete_question(request: HttpRequest, rule_set_id: int, question_id: int) -> HttpResponse:
    rule_set = taught_rule_set_or_404(request, rule_set_id)
    question = get_object_or_404(HouseQuestion, rule_set=rule_set, pk=question_id)
    if request.method == "POST":
        _finish_overdue_sittings(rule_set)
        question.delete()
        messages.success(request, _("The question is deleted."))
        return redirect("trainer:teaching:questions", rule_set.pk)
    return _page(request, "delete", rule_set, version=version_to_show(question.versions))


@teacher_required
def worksheet(request: HttpRequest, rule_set_id: int) -> HttpResponse:
    rule_set = taught_rule_set_or_404(request, rule_set_id)
    form = SheetForm(course_of(rule_set), request.GET if "skill" in request.GET else None)
    if not form.is_valid():
        return _page(request, "worksheet", rule_set, form=form)
    if "another" in request.GET or not form.cleaned_data["seed"]:
        # The seed goes in the address, so that a reload gives the sheet that was printed.
        choices = request.GET.copy()
        choices.pop("another", None)
        choices["seed"] = new_seed()
        return redirect(f"{request.path}?{choices.urlencode()}")
    sheet = form.sheet(form.cleaned_data["seed"])
    return _page(
        request,
        "worksheet",
        rule_set,
        form=form,
        sheet=sheet,
        house=sheet.course.house,
        entries=list(sheet.entries(form.cleaned_data["count"])),
        has_workings=form.cleaned_data["workings"],
    )


def _finish_overdue_sittings(rule_set: RuleSet) -> None:
    """A sitting that is over is marked by the questions as they stood then."""
    finish_overdue(Sitting.objects.filter(rule_version__rule_set=rule_set))


def _focus_first_fault(form: TargetsForm | QuestionForm) -> None:
    """On a long form the fault may be out of sight."""
    if name := next((name for name in form.fields if name in form.errors), None):
        form.fields[name].widget.attrs["autofocus"] = True
