"""Listing, writing and deleting the questions of a class, or of the house."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tables.lib.sent import posted, whole_number
from tables.lib.signed_in import user_id_of
from trainer.drills.skills.house_questions import Version, version_to_show
from trainer.models import HouseQuestion
from trainer.school.fields import focus_first_fault
from trainer.school.models import JournalEntry
from trainer.school.shared_forms import if_posted, is_as_shown, row_to_edit

from .question_form import QuestionForm
from .shelf import Shelf, changes_the_shelf, on_a_shelf, shelf_page
from .uses import finish_overdue_sittings, open_sittings_with, uses_of


@on_a_shelf
@require_safe
def questions(request: HttpRequest, shelf: Shelf) -> HttpResponse:
    inherited = _listed(shelf.of_the_house) if shelf.school_class else []
    return shelf_page(
        request, "teaching/questions", shelf, listed=_listed(shelf), inherited=inherited
    )


def _listed(shelf: Shelf) -> list[tuple[HouseQuestion, Version]]:
    rows = shelf.questions.select_related("saved_by", "lesson").defer("lesson__texts")
    return [(row, version_to_show(row.versions)) for row in rows]


@changes_the_shelf
def write(request: HttpRequest, shelf: Shelf, question_id: int | None = None) -> HttpResponse:
    finish_overdue_sittings(shelf)
    with if_posted(request, shelf.exclusively()):
        question = row_to_edit(request, shelf.questions, question_id)
        lesson_id = whole_number(request.GET.get("lesson", ""))
        question = question or HouseQuestion(**shelf.own, versions={}, lesson_id=lesson_id)
        others = HouseQuestion.objects.filter(shelf.with_the_house).exclude(pk=question.pk)
        lessons = shelf.lessons.only("titles")
        form = QuestionForm(question, [row.versions for row in others], posted(request), lessons)
        if form.is_valid():
            _save(request, shelf, question, form)
            messages.success(request, _("The question is saved."))
            return redirect(_after_saving(shelf, question, "another" in request.POST))
    focus_first_fault(form)
    sittings = open_sittings_with([question]) if question.pk else 0
    return shelf_page(
        request, "teaching/question", shelf, form=form, question=question, sittings=sittings
    )


def _after_saving(shelf: Shelf, question: HouseQuestion, writes_another: bool) -> str:
    if question.lesson_id is None:
        return shelf.url("new_question" if writes_another else "questions")
    if writes_another:
        return f"{shelf.url('new_question')}?lesson={question.lesson_id}"
    return shelf.url("lesson", question.lesson_id)


def _save(request: HttpRequest, shelf: Shelf, question: HouseQuestion, form: QuestionForm) -> None:
    was = _content(question) if question.pk else None
    is_moved = question.pk and question.lesson_id != form.cleaned_data["lesson"]
    if is_moved and uses_of(shelf, question).left_empty:
        told = _(
            "That was the last question of a skill that an exam or an assignment asks for. "
            "Change them, or give the skill another question."
        )
        messages.warning(request, told)
    question.lesson_id = form.cleaned_data["lesson"]
    question.versions, question.is_for_exams = form.versions, form.cleaned_data["is_for_exams"]
    if _content(question) == was:
        return
    question.saved_by_id, question.saved_at = user_id_of(request), timezone.now()
    question.save()
    details = {"title": str(question), "was": was, "now": _content(question)}
    shelf.log(request.user, JournalEntry.Action.QUESTION_SAVED, **details)


@changes_the_shelf
def delete(request: HttpRequest, shelf: Shelf, question_id: int) -> HttpResponse:
    finish_overdue_sittings(shelf)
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
    content = {"versions": question.versions, "is_for_exams": question.is_for_exams}
    return content | ({"lesson": question.lesson_id} if question.lesson_id else {})
