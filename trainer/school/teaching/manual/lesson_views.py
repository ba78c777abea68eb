"""Listing, writing, ordering and deleting the lessons of a class, or of the house."""

from typing import Any

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tables.lib.sent import posted, whole_number
from tables.lib.signed_in import user_id_of
from trainer.course.manual.reading import Reading
from trainer.drills.skills.house_questions import language_to_show, version_to_show
from trainer.drills.skills.lessons import answers_to_score
from trainer.models import Lesson
from trainer.school.fields import focus_first_fault
from trainer.school.models import JournalEntry
from trainer.school.shared_forms import if_posted, is_as_shown, row_to_edit

from ..shelf import Shelf, changes_the_shelf, on_a_shelf, shelf_page
from ..uses import finish_overdue_sittings, uses_of_lesson
from . import photos, pictures
from .lesson_form import LessonForm
from .picture_views import address_on
from .snapshots import next_place


@on_a_shelf
@require_safe
def lessons(request: HttpRequest, shelf: Shelf) -> HttpResponse:
    listed = _listed(shelf)
    return shelf_page(
        request,
        "manual/lessons",
        shelf,
        listed=list(zip([None, *listed], listed, [*listed[1:], None], strict=False)),
        inherited=_listed(shelf.of_the_house) if shelf.school_class else [],
    )


def _listed(shelf: Shelf) -> list[Lesson]:
    counted = shelf.lessons.select_related("saved_by").annotate(
        practised=Count("questions", filter=Q(questions__is_for_exams=False)),
        for_exams=Count("questions", filter=Q(questions__is_for_exams=True)),
    )
    return list(counted.order_by("place", "pk"))


@on_a_shelf
@require_safe
def read(request: HttpRequest, shelf: Shelf, lesson_id: int) -> HttpResponse:
    lesson = get_object_or_404(shelf.lessons, pk=lesson_id)
    language = request.GET.get("in", "")
    language = language if language in lesson.texts else language_to_show(lesson.texts)
    questions = list(lesson.questions.select_related("saved_by"))
    practised = sum(not each.is_for_exams for each in questions)
    return shelf_page(
        request,
        "manual/lesson",
        shelf,
        lesson=lesson,
        title=lesson.titles[language],
        reading=Reading.of(lesson, address_on(shelf), language),
        listed=[(each, version_to_show(each.versions)) for each in questions],
        answers=practised and answers_to_score(practised),
    )


@changes_the_shelf
def write(request: HttpRequest, shelf: Shelf, lesson_id: int | None = None) -> HttpResponse:
    with if_posted(request, shelf.exclusively()):
        lesson = row_to_edit(request, shelf.lessons, lesson_id)
        lesson = lesson or Lesson(**shelf.own, titles={}, texts={})
        form = LessonForm(shelf, lesson, posted(request))
        if form.is_valid():
            _save(request, shelf, form)
            messages.success(request, _("The lesson is saved."))
            address = shelf.url("lesson", form.lesson.pk)
            # The script must tell this from being sent to sign in, before it forgets the work.
            is_by_script = "by_script" in request.POST
            return JsonResponse({"savedTo": address}) if is_by_script else redirect(address)
    focus_first_fault(form)
    limits = {"most_bytes": photos.MOST_BYTES, "too_large": photos.too_large()}
    return shelf_page(request, "manual/write", shelf, form=form, lesson=lesson, **limits)


def _save(request: HttpRequest, shelf: Shelf, form: LessonForm) -> None:
    lesson = form.lesson
    was = _content(lesson) if lesson.pk else None
    lesson.titles, lesson.texts = form.titles, form.texts
    if _content(lesson) == was:
        return
    lesson.place = lesson.place if lesson.pk else next_place(shelf)
    lesson.saved_by_id, lesson.saved_at = user_id_of(request), timezone.now()
    lesson.save()
    pictures.put_in(lesson, shelf, form.picture_ids)
    shelf.log(request.user, JournalEntry.Action.LESSON_SAVED, title=str(lesson), was=was)


def _content(lesson: Lesson) -> dict[str, Any]:
    return {"versions": {"titles": lesson.titles, "texts": lesson.texts}}


@changes_the_shelf
@require_POST
def move(request: HttpRequest, shelf: Shelf, lesson_id: int) -> HttpResponse:
    """It names the lesson to go before, so that a second tap moves nothing."""
    before = whole_number(request.POST.get("before", ""))
    with shelf.exclusively():
        order = list(shelf.lessons.values_list("pk", flat=True))
        if before and before != lesson_id and {before, lesson_id} <= set(order):
            order.remove(lesson_id)
            order.insert(order.index(before), lesson_id)
            for place, pk in enumerate(order, 1):
                shelf.lessons.filter(pk=pk).update(place=place)
    return redirect(f"{shelf.url('lessons')}#lesson-{lesson_id}")


@changes_the_shelf
def delete(request: HttpRequest, shelf: Shelf, lesson_id: int) -> HttpResponse:
    finish_overdue_sittings(shelf)
    with if_posted(request, shelf.exclusively()):
        lesson = row_to_edit(request, shelf.lessons, lesson_id)
        if lesson and request.method == "POST" and is_as_shown(request, lesson.saved_at):
            _delete(request, shelf, lesson)
            lesson = None
    if lesson is None:
        messages.success(request, _("The lesson is deleted."))
        return redirect(shelf.url("lessons"))
    questions, uses = lesson.questions.count(), uses_of_lesson(shelf, lesson)
    return shelf_page(request, "manual/delete", shelf, row=lesson, questions=questions, uses=uses)


def _delete(request: HttpRequest, shelf: Shelf, lesson: Lesson) -> None:
    """Its row stays, so that records keep its title."""
    if "keeps_questions" in request.POST:
        lesson.questions.update(lesson=None)
    was = _content(lesson) | {
        "questions": list(lesson.questions.values("versions", "is_for_exams"))
    }
    shelf.log(request.user, JournalEntry.Action.LESSON_DELETED, title=str(lesson), was=was)
    lesson.questions.all().delete()
    pictures.put_in(lesson, shelf, ())
    lesson.is_deleted, lesson.texts = True, {}
    lesson.save()
