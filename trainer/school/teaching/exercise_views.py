"""The instructors' pages for the exercises of a class, or of the house."""

import json
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tables.blackjack.house.house_rules import House
from tables.blackjack.money import format_amount
from tables.lib.sent import posted, whole_number
from tables.lib.signed_in import user_id_of
from trainer.models import Exercise, Shift
from trainer.school.models import JournalEntry
from trainer.school.shared_forms import if_posted, is_as_shown, row_to_edit
from trainer.seat.planning.exercises import fault_in

from .composer.shown import Shown
from .composer.steps import Composer
from .exercise_form import ExerciseForm
from .shelf import Shelf, changes_the_shelf, on_a_shelf, shelf_page


@on_a_shelf
@require_safe
def exercises(request: HttpRequest, shelf: Shelf) -> HttpResponse:
    def listed(each: Shelf) -> list[tuple[Exercise, str]]:
        rows = each.exercises.select_related("saved_by")
        return [(row, fault_in(shelf.version.house, row.rounds)) for row in rows]

    inherited = listed(shelf.of_the_house) if shelf.school_class else []
    return shelf_page(request, "shifts/exercises", shelf, listed=listed(shelf), inherited=inherited)


@changes_the_shelf
def write(request: HttpRequest, shelf: Shelf, exercise_id: int | None = None) -> HttpResponse:
    house = shelf.version.house
    if "step" in request.POST:
        return _step(house, request.POST.dict())
    with if_posted(request, shelf.exclusively()):
        exercise = row_to_edit(request, shelf.exercises, exercise_id)
        exercise = exercise or Exercise(**shelf.own, rounds=[])
        form = ExerciseForm(house, exercise, posted(request), request.FILES)
        if form.is_valid():
            if not form.changes_nothing():
                _save(request, shelf, exercise, form)
            messages.success(request, _("The exercise is saved."))
            # The script must tell this from being sent to sign in, before it forgets the work.
            if "open" in request.POST:
                return JsonResponse({"savedTo": shelf.url("exercises")})
            return redirect(shelf.url("exercises"))
    open = whole_number(request.POST.get("open", "")) or 0
    shown = Shown(Composer(house, form["rounds"].value() or "", open))
    context = {"form": form, "exercise": exercise, "shown": shown, "example": _example(house)}
    return shelf_page(request, "shifts/exercise", shelf, **context)


def _step(house: House, sent: dict[str, Any]) -> JsonResponse:
    composer = Composer.after(house, sent)
    html = render_to_string("trainer/composer/composer.html", {"shown": Shown(composer)})
    return JsonResponse({"rounds": composer.text, "html": html})


def _save(request: HttpRequest, shelf: Shelf, exercise: Exercise, form: ExerciseForm) -> None:
    was = {"title": exercise.title, "rounds": exercise.rounds} if exercise.pk else None
    exercise.title, exercise.rounds = form.cleaned_data["title"], form.cleaned_data["rounds"]
    exercise.saved_by_id, exercise.saved_at = user_id_of(request), timezone.now()
    namesakes = shelf.exercises.filter(title=exercise.title).values_list("rounds", flat=True)
    # A form that is sent twice saves one exercise.
    if exercise.pk or exercise.rounds not in namesakes:
        exercise.save()
        shelf.log(request.user, JournalEntry.Action.EXERCISE_SAVED, title=exercise.title, was=was)


@changes_the_shelf
def delete(request: HttpRequest, shelf: Shelf, exercise_id: int) -> HttpResponse:
    with if_posted(request, shelf.exclusively()):
        exercise = row_to_edit(request, shelf.exercises, exercise_id)
        if exercise and request.method == "POST" and is_as_shown(request, exercise.saved_at):
            action, was = JournalEntry.Action.EXERCISE_DELETED, {"rounds": exercise.rounds}
            shelf.log(request.user, action, title=exercise.title, was=was)
            exercise.delete()
            exercise = None
    if exercise is None:
        messages.success(request, _("The exercise is deleted."))
        return redirect(shelf.url("exercises"))
    dealing = Shift.objects.filter(exercise=exercise, ended_at=None, sequence__gt=0).count()
    return shelf_page(request, "shifts/exercise_delete", shelf, row=exercise, dealing=dealing)


def _example(house: House) -> str:
    """A round that any house deals, with a hole card or without."""
    spot = {"bet": format_amount(house.limits.least), "actions": ["hit", "stand"]}
    return json.dumps({"cards": "5S 9H 4D TC TH", "spots": [spot]})
