"""Starting a shift, applying its inputs in order and once, and ending it."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from django.utils import timezone

from tables.houserules.models import RuleVersion
from tables.lib.locks import exclusively
from tables.lib.storage import writing
from trainer.models import Exercise, Shift, ShiftRound
from trainer.models.shifts import FORMAT
from trainer.seat.dealing import Dealing, Mode
from trainer.seat.options import Options
from trainer.seat.stored_moves import write_graded

from .debrief.summary import close, count_round
from .inputs import Input, following, lost_to_the_line, timed
from .planning import next_plan, prepare
from .replaying import as_it_stands, opening

# Every input is replayed on every request, so a key that is held down must not pile them up.
MOST_INPUTS_IN_A_ROUND = 1_000
# Only the screen can tell a cut from thinking, so its word goes only so far.
MOST_CUTS_A_ROUND = 3


class Standing(NamedTuple):
    round: ShiftRound
    dealing: Dealing


def start(
    user_id: int,
    version: RuleVersion,
    mode: Mode,
    options: Options,
    exercise: Exercise | None = None,
    *,
    incidents: int | None = None,
) -> Shift:
    """`incidents` is how many rounds have one, where the options' share is not exact enough."""
    shift = Shift(
        user_id=user_id,
        rule_set_id=version.rule_set_id,
        rule_version=version,
        mode=mode,
        options=options.under(version.house.rules).to_json(),
        exercise=exercise,
    )
    # Anything slow is done before the write lock is taken.
    prepare(shift, Random())
    if incidents is not None:
        rounds = range(1, options.rounds + 1)
        shift.carried["incident_rounds"] = sorted(Random().sample(rounds, incidents))
    # In turn, so that whoever finds a shift also finds every one with a lower id.
    with exclusively("shifts of a user", user_id):
        shift.started_at = shift.heard_at = timezone.now()
        shift.save()
        _new_round(shift, 1)
        shift.save(update_fields=["carried"])
    return shift


def standing_of(shift: Shift) -> Standing:
    stored = shift.rounds.latest("number")
    return Standing(stored, as_it_stands(shift, stored))


def apply(shift: Shift, inputs: Sequence[Input], arrived_at: datetime | None = None) -> Standing:
    arrived_at = arrived_at or timezone.now()
    with writing():
        shift.refresh_from_db(
            fields=["sequence", "heard_at", "ended_at", "carried", "summary"],
            from_queryset=Shift.objects.select_for_update(),
        )
        stored, dealing = standing_of(shift)
        now, fresh = max(arrived_at, shift.heard_at), following(shift.sequence, inputs)
        if shift.ended_at or shift.is_overdue(now) or not fresh:
            return Standing(stored, dealing)
        elapsed = now - shift.heard_at - shift.time_down(shift.heard_at, now)
        shift.sequence, shift.heard_at = fresh[-1].sequence, now
        if dealing.mode is Mode.AUDITION:
            elapsed -= _excuse_cut(shift, lost_to_the_line(fresh, elapsed))
        for each in timed(fresh, elapsed, can_pause=dealing.mode is not Mode.AUDITION):
            dealing = _record(stored, dealing, each)
            if dealing.position.is_over and stored.number < shift.options["rounds"]:
                stored.save(update_fields=["format", "inputs"])
                count_round(shift)
                stored = _new_round(shift, stored.number + 1, dealing)
                dealing = opening(shift, stored)
            elif dealing.position.is_over or len(stored.inputs) >= MOST_INPUTS_IN_A_ROUND:
                shift.ended_at = now
                break
        stored.save(update_fields=["format", "inputs"])
        if shift.ended_at:
            close(shift)
        shift.save()
    return Standing(stored, dealing)


def _excuse_cut(shift: Shift, milliseconds: int) -> timedelta:
    cuts = shift.carried.get("cuts", [])
    if not milliseconds or len(cuts) >= MOST_CUTS_A_ROUND * shift.options["rounds"]:
        return timedelta()
    shift.carried["cuts"] = [*cuts, milliseconds]
    return timedelta(milliseconds=milliseconds)


def end(shift: Shift, at: datetime | None = None) -> None:
    """Before its last round is over. What was dealt so far is debriefed."""
    with writing():
        shift.refresh_from_db(from_queryset=Shift.objects.select_for_update())
        if shift.ended_at is None:
            now = max(at or timezone.now(), shift.heard_at)
            shift.ended_at = min(now, shift.deadline or now)
            close(shift)
            shift.save()


def break_off(shift: Shift, at: datetime) -> None:
    """Inside `writing`. With no summary, since its rules cannot be read to replay it."""
    shift.ended_at = at
    shift.save(update_fields=["ended_at"])


def _record(stored: ShiftRound, dealing: Dealing, made: Input) -> Dealing:
    after, graded = dealing.then(made.move)
    stored.format = FORMAT
    stored.inputs.append(
        write_graded(graded) | {"milliseconds": made.milliseconds, "device": made.device}
    )
    return after


def _new_round(shift: Shift, number: int, before: Dealing | None = None) -> ShiftRound:
    return ShiftRound.objects.create(
        shift=shift,
        number=number,
        plan=next_plan(shift, number, Random()).to_json(),
        forgiven=[move.to_json() for move in before.forgiven] if before else [],
    )
