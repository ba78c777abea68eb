"""The instructors' pages for exercises."""

import json

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from tables.blackjack.house import House
from tables.blackjack.money import format_amount
from tables.locks import in_turn
from tables.signed_in import user_id_of
from tables.storage import writing

from ..access import taught_rule_set_or_404, teacher_required
from ..models import Exercise
from ..seat.exercises import fault_in
from .exercise_form import ExerciseForm

_shows_or_saves = require_http_methods(["GET", "HEAD", "POST"])


@teacher_required
@require_safe
def exercises(request: HttpRequest, rule_set_id: int) -> HttpResponse:
    rule_set = taught_rule_set_or_404(request, rule_set_id)
    rows = Exercise.objects.filter(rule_set=rule_set).select_related("saved_by")
    listed = [(row, fault_in(rule_set.current.house, row.rounds)) for row in rows]
    context = {"rule_set": rule_set, "listed": listed}
    return render(request, "trainer/shifts/exercises.html", context)


@teacher_required
@_shows_or_saves
def write(request: HttpRequest, rule_set_id: int, exercise_id: int | None = None) -> HttpResponse:
    rule_set = taught_rule_set_or_404(request, rule_set_id)
    house, rows = rule_set.current.house, Exercise.objects.filter(rule_set=rule_set)
    if exercise_id is None:
        exercise = Exercise(rule_set=rule_set, rounds=[])
    else:
        exercise = get_object_or_404(rows, pk=exercise_id)
    initial = {"title": exercise.title, "rounds": "\n".join(map(json.dumps, exercise.rounds))}
    posted = request.POST if request.method == "POST" else None
    form = ExerciseForm(house, initial, posted, request.FILES)
    if form.is_valid():
        exercise.title, exercise.rounds = form.cleaned_data["title"], form.cleaned_data["rounds"]
        exercise.saved_by_id, exercise.saved_at = user_id_of(request), timezone.now()
        with in_turn("exercises", rule_set.pk):
            namesakes = rows.filter(title=exercise.title).values_list("rounds", flat=True)
            # A form that is sent twice saves one exercise.
            if exercise.pk or exercise.rounds not in namesakes:
                exercise.save()
        messages.success(request, _("The exercise is saved."))
        return redirect("trainer:exercises", rule_set.pk)
    context = {"rule_set": rule_set, "form": form, "exercise": exercise, "example": _example(house)}
    return render(request, "trainer/shifts/exercise.html", context)


@teacher_required
@_shows_or_saves
def delete(request: HttpRequest, rule_set_id: int, exercise_id: int) -> HttpResponse:
    rule_set = taught_rule_set_or_404(request, rule_set_id)
    exercise = get_object_or_404(Exercise, rule_set=rule_set, pk=exercise_id)
    if request.method == "POST":
        with writing():
            exercise.delete()
        messages.success(request, _("The exercise is deleted."))
        return redirect("trainer:exercises", rule_set.pk)
    context = {"rule_set": rule_set, "exercise": exercise}
    return render(request, "trainer/shifts/exercise_delete.html", context)


def _example(house: House) -> str:
    """A round that any house deals, with a hole card or without."""
    spot = {"bet": format_amount(house.limits.least), "actions": ["hit", "stand"]}
    return json.dumps({"cards": "5S 9H 4D TC TH", "spots": [spot]})
