"""The page where a trainee sets up a shift, resumes one, or picks an exercise."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tables.blackjack.rules import SPOTS
from tables.lib.sent import posted, shows_or_saves
from trainer.course import classes
from trainer.course.access import trainee_or_404
from trainer.course.trainee import Trainee
from trainer.dealing.method_words import method_in_full
from trainer.seat.dealing import Mode
from trainer.seat.options import Options
from trainer.seat.planning.exercises import fault_in

from .start_form import MODES_EXPLAINED, ModeForm, StartForm
from .starting import last_choices, shifts_of, start_once

_MOST_UNFINISHED = 3
_MOST_LATEST = 8


@login_required
@never_cache
@shows_or_saves
def seat(request: HttpRequest, rule_set_id: int) -> HttpResponse:
    trainee = trainee_or_404(request, rule_set_id)
    mode, options = _preset(request, trainee) or last_choices(trainee)
    form = StartForm(trainee.house, mode, options, posted(request))
    if form.is_valid():
        shift = start_once(trainee, form.cleaned_data["mode"], form.options)
        return redirect("trainer:shift", shift.pk)
    shifts = shifts_of(trainee).filter(sequence__gt=0).select_related("exercise")
    context = {
        "rule_set": trainee.rule_set,
        "form": form,
        "method": method_in_full(trainee.house),
        "modes": MODES_EXPLAINED.items(),
        "unfinished": shifts.filter(ended_at=None)[:_MOST_UNFINISHED],
        "latest": shifts.filter(ended_at__isnull=False)[:_MOST_LATEST],
        "exercises": [e for e in trainee.exercises if not fault_in(trainee.house, e.rounds)],
    }
    return render(request, "trainer/shifts/start.html", context)


@login_required
@require_POST
def deal_exercise(request: HttpRequest, rule_set_id: int, exercise_id: int) -> HttpResponse:
    trainee, form = trainee_or_404(request, rule_set_id), ModeForm(request.POST)
    trainee = classes.school.trying_out(request.user, exercise_id, trainee.rule_set) or trainee
    exercise = trainee.exercises.filter(pk=exercise_id).first()
    if exercise is None or fault_in(trainee.house, exercise.rounds):
        messages.error(request, _("That exercise has been removed, or no longer fits the rules."))
    elif form.is_valid():
        players = max(len(round["spots"]) for round in exercise.rounds)
        share, routines = form.cleaned_data["share"], form.cleaned_data["routines"]
        options = Options(
            players, len(exercise.rounds), automatic=share.automatic, routines=routines
        )
        shift = start_once(trainee, form.cleaned_data["mode"], options, exercise)
        return redirect("trainer:shift", shift.pk)
    return redirect("trainer:seat", rule_set_id)


def _preset(request: HttpRequest, trainee: Trainee) -> tuple[Mode, Options] | None:
    """The choices that an assignment's link carries."""
    if "mode" not in request.GET:
        return None
    asked, usual = request.GET.copy(), Options()
    for name in ("players", "rounds", "crowd", "incident_percent"):
        asked.setdefault(name, str(getattr(usual, name)))
    spots = trainee.house.rules.spots
    # The link may be older than a change to fewer spots.
    if request.GET.get("players", str(usual.players)) in map(str, SPOTS[spots:]):
        asked["players"] = str(spots)
    form = StartForm(trainee.house, Mode.GUIDED, usual, asked)
    return (form.cleaned_data["mode"], form.options) if form.is_valid() else None
