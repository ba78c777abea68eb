"""A stored round, move by move, each with the verdict that it got.

A process keeps its replay of each round in play, so that an input need not start from the first.
The database stays the only truth: a replay is used only as far as the stored round agrees with it.
"""

from collections import OrderedDict
from contextlib import suppress
from typing import NamedTuple, Self

from trainer.dealing.notation import Json
from trainer.models import Shift, ShiftRound
from trainer.seat.dealing import Dealing, Graded, Judgement, Mode, Verdict
from trainer.seat.moves import Move
from trainer.seat.plan import PlannedRound
from trainer.seat.position import Position
from trainer.seat.stored_moves import replay

from .inputs import Device

MOST_KEPT = 256


class Replayed(NamedTuple):
    """One stored move, and the round on either side of it."""

    before: Dealing
    graded: Graded
    after: Dealing
    milliseconds: int
    device: Device


class Replay(NamedTuple):
    """`basis` is all that the round opened from, and `inputs` are its moves as they are stored."""

    basis: tuple[object, ...]
    dealing: Dealing
    inputs: tuple[Json, ...] = ()
    moves: tuple[Replayed, ...] = ()

    def then(self, made: Json, after: Dealing, graded: Graded) -> Self:
        is_misheard = graded.judgement.verdict is Verdict.MISHEARD
        earlier = _with_last_mistake_excused(self.moves) if is_misheard else self.moves
        move = Replayed(self.dealing, graded, after, made["milliseconds"], Device(made["device"]))
        return type(self)(self.basis, after, (*self.inputs, made), (*earlier, move))


# By shift, the one that was dealt longest ago first.
_kept: OrderedDict[int, Replay] = OrderedDict()


def keep(shift: Shift, replayed: Replay) -> None:
    """It does not matter whether its inputs are ever committed."""
    _kept.pop(shift.pk, None)
    _kept[shift.pk] = replayed
    if len(_kept) > MOST_KEPT:
        with suppress(KeyError):
            _kept.popitem(last=False)


def forget(shift: Shift) -> None:
    _kept.pop(shift.pk, None)


def opening(shift: Shift, stored: ShiftRound) -> Dealing:
    house = shift.rule_version.house
    forgiven = tuple(Move.from_json(house, move) for move in stored.forgiven)
    return Dealing(
        Position.start(house, PlannedRound.from_json(stored.plan)), Mode(shift.mode), None, forgiven
    )


def replay_of(shift: Shift, stored: ShiftRound) -> Replay:
    basis = (shift.rule_version.house, shift.mode, stored.plan, stored.forgiven)
    replayed = _kept.get(stored.shift_id)
    if (
        replayed is None
        or replayed.basis != basis
        or replayed.inputs != tuple(stored.inputs[: len(replayed.inputs)])
    ):
        replayed = Replay(basis, opening(shift, stored))
    for made in stored.inputs[len(replayed.inputs) :]:
        replayed = replayed.then(made, *replay(replayed.dealing, made))
    return replayed


def moves_of(shift: Shift, stored: ShiftRound) -> list[Replayed]:
    return list(replay_of(shift, stored).moves)


def as_it_stands(shift: Shift, stored: ShiftRound) -> Dealing:
    return replay_of(shift, stored).dealing


def _with_last_mistake_excused(made: tuple[Replayed, ...]) -> tuple[Replayed, ...]:
    """With any further tries. Their stored verdicts stay as they were given."""
    moves = list(made)
    for number in reversed(range(len(moves))):
        move, judgement, _right = moves[number].graded
        if judgement.wrong:
            moves[number] = moves[number]._replace(graded=Graded(move, Judgement(Verdict.MISHEARD)))
        if judgement.verdict is Verdict.MISTAKE:
            break
    return tuple(moves)
