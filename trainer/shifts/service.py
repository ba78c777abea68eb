"""Starting a shift, applying its inputs in order and once, and ending it."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from django.utils import timezone

from tables.houserules.models import RuleVersion
from tables.lib import plain_sql
from tables.lib.locks import exclusively
from tables.lib.storage import writing
from trainer.models import Exercise, Shift, ShiftRound
from trainer.models.shifts import FORMAT
from trainer.seat.dealing import Dealing, Mode
from trainer.seat.options import Options
from trainer.seat.stored_moves import write_graded

from . import rows
from .debrief.summary import close, count_round
from .inputs import Input, following, is_behind, lost_to_the_line, timed
from .planning import next_plan, prepare
from .replaying import Replay, as_it_stands, forget, keep, replay_of

# A round's inputs are written whole each time, so a key that is held down must not pile them up.
MOST_INPUTS_IN_A_ROUND = 1_000
# Only the screen can tell a cut from thinking, so its word goes only so far.
MOST_CUTS_A_ROUND = 3


class Standing(NamedTuple):
    round: ShiftRound
    dealing: Dealing
    is_stale: bool = False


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
    stored = rows.latest_round(shift)
    return Standing(stored, as_it_stands(shift, stored))


def apply(
    shift: Shift,
    inputs: Sequence[Input],
    arrived_at: datetime | None = None,
    *,
    after: str | None = None,
) -> Standing:
    """None is applied if they were made `after` any input but the last."""
    arrived_at = arrived_at or timezone.now()
    with writing():
        rows.lock(shift)
        stored = rows.latest_round(shift)
        replayed, is_stale = replay_of(shift, stored), is_behind(after, shift.sequence)
        now, fresh = max(arrived_at, shift.heard_at), following(shift.sequence, inputs)
        if is_stale or shift.ended_at or shift.is_overdue(now) or not fresh:
            return Standing(stored, replayed.dealing, is_stale)
        elapsed = now - shift.heard_at - shift.time_down(shift.heard_at, now)
        shift.sequence, shift.heard_at = fresh[-1].sequence, now
        can_pause, first = replayed.dealing.mode is not Mode.AUDITION, stored
        cut = timedelta() if can_pause else _excuse_cut(shift, lost_to_the_line(fresh, elapsed))
        for each in timed(fresh, elapsed - cut, can_pause=can_pause):
            replayed = _record(stored, replayed, each)
            is_over = replayed.dealing.position.is_over
            if is_over and stored.number < shift.options["rounds"]:
                _save(shift, stored, replayed)
                count_round(shift)
                stored = _new_round(shift, stored.number + 1, replayed.dealing)
                replayed = replay_of(shift, stored)
            elif is_over or len(stored.inputs) >= MOST_INPUTS_IN_A_ROUND:
                shift.ended_at = now
                break
        _save(shift, stored, replayed)
        if shift.ended_at:
            _close(shift)
        elif cut or stored is not first:
            shift.save()
        else:
            plain_sql.save(shift, "sequence", "heard_at")
    return Standing(stored, replayed.dealing)


def _save(shift: Shift, stored: ShiftRound, replayed: Replay) -> None:
    plain_sql.save(stored, "format", "inputs")
    keep(shift, replayed)


def _close(shift: Shift) -> None:
    close(shift)
    shift.save()
    forget(shift)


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
            _close(shift)


def break_off(shift: Shift, at: datetime) -> None:
    """Inside `writing`. With no summary, since its rules cannot be read to replay it."""
    shift.ended_at = at
    shift.save(update_fields=["ended_at"])


def _record(stored: ShiftRound, replayed: Replay, made: Input) -> Replay:
    after, graded = replayed.dealing.then(made.move)
    written = write_graded(graded) | {"milliseconds": made.milliseconds, "device": made.device}
    stored.format = FORMAT
    stored.inputs.append(written)
    return replayed.then(written, after, graded)


def _new_round(shift: Shift, number: int, before: Dealing | None = None) -> ShiftRound:
    return ShiftRound.objects.create(
        shift=shift,
        number=number,
        plan=next_plan(shift, number, Random()).to_json(),
        forgiven=[move.to_json() for move in before.forgiven_next_round] if before else [],
    )
