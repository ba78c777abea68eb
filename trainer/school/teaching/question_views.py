"""Listing, writing and deleting the questions of a class, or of the house."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tables.lib.sent import posted
from tables.lib.signed_in import user_id_of
from trainer.drills.skills.house_questions import Version, version_to_show
from trainer.models import HouseQuestion
from trainer.school.exams.finishing import finish_overdue
from trainer.school.fields import focus_first_fault
from trainer.school.models import JournalEntry, Sitting
from trainer.school.shared_forms import if_posted, is_as_shown, row_to_edit

from .question_form import QuestionForm
from .shelf import Shelf, changes_the_shelf, on_a_shelf, shelf_page
from .uses import open_sittings_with, uses_of


@on_a_shelf
@require_safe
def questions(request: HttpRequest, shelf: Shelf) -> HttpResponse:
    inherited = _listed(shelf.of_the_house) if shelf.school_class else []
    return shelf_page(
        request, "teaching/questions", shelf, listed=_listed(shelf), inherited=inherited
    )


def _listed(shelf: Shelf) -> list[tuple[HouseQuestion, Version]]:
    rows = shelf.questions.select_related("saved_by")
    return [(row, version_to_show(row.versions)) for row in rows]


@changes_the_shelf
def write(request: HttpRequest, shelf: Shelf, question_id: int | None = None) -> HttpResponse:
    _finish_overdue_sittings(shelf)
    with if_posted(request, shelf.exclusively()):
        question = row_to_edit(request, shelf.questions, question_id)
        question = question or HouseQuestion(**shelf.own, versions={})
        others = HouseQuestion.objects.filter(shelf.with_the_house).exclude(pk=question.pk)
        form = QuestionForm(question, [row.versions for row in others], posted(request))
        if form.is_valid():
            _save(request, shelf, question, form)
            messages.success(request, _("The question is saved."))
            return redirect(shelf.url("new_question" if "another" in request.POST else "questions"))
    focus_first_fault(form)
    sittings = open_sittings_with(question) if question.pk else 0
    return shelf_page(
        request, "teaching/question", shelf, form=form, question=question, sittings=sittings
    )


def _save(request: HttpRequest, shelf: Shelf, question: HouseQuestion, form: QuestionForm) -> None:
    was = _content(question) if question.pk else None
    question.versions, question.is_for_exams = form.versions, form.cleaned_data["is_for_exams"]
    if _content(question) == was:
        return
    question.saved_by_id, question.saved_at = user_id_of(request), timezone.now()
    question.save()
    details = {"title": str(question), "was": was, "now": _content(question)}
    shelf.log(request.user, JournalEntry.Action.QUESTION_SAVED, **details)


@changes_the_shelf
def delete(request: HttpRequest, shelf: Shelf, question_id: int) -> HttpResponse:
    _finish_overdue_sittings(shelf)
    with if_posted(request, shelf.exclusively()):
        question = row_to_edit(request, shelf.questions, question_id)
        if question and request.method == "POST" and is_as_shown(request, question.saved_at):
            details = {"title": str(question), "was": _content(question)}
            shelf.log(request.user, JournalEntry.Action.QUESTION_DELETED, **details)
            question.delete()
            question = None
    if question is None:
        messages.success(request, _("The question is deleted."))
        return redirect(shelf.url("questions"))
    version, uses = version_to_show(question.versions), uses_of(shelf, question)
    return shelf_page(request, "teaching/delete", shelf, row=question, version=version, uses=uses)


def _content(question: HouseQuestion) -> dict[str, Any]:
    return {"versions": question.versions, "is_for_exams": question.is_for_exams}


def _finish_overdue_sittings(shelf: Shelf) -> None:
    """A sitting that is over is marked by the questions as they stood then."""
    finish_overdue(Sitting.objects.filter(exam__school_class__in=shelf.classes_reached))
