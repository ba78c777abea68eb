"""A stored round, move by move, each with the verdict that it got."""

from typing import NamedTuple

from trainer.models import Shift, ShiftRound
from trainer.seat.dealing import Dealing, Graded, Judgement, Mode, Verdict
from trainer.seat.moves import Move
from trainer.seat.plan import PlannedRound
from trainer.seat.position import Position
from trainer.seat.stored_moves import replay

from .inputs import Device


class Replayed(NamedTuple):
    """One stored move, and the round on either side of it."""

    before: Dealing
    graded: Graded
    after: Dealing
    milliseconds: int
    device: Device


def opening(shift: Shift, stored: ShiftRound) -> Dealing:
    house = shift.rule_version.house
    forgiven = tuple(Move.from_json(house, move) for move in stored.forgiven)
    return Dealing(
        Position.start(house, PlannedRound.from_json(stored.plan)), Mode(shift.mode), None, forgiven
    )


def moves_of(shift: Shift, stored: ShiftRound) -> list[Replayed]:
    before, moves = opening(shift, stored), list[Replayed]()
    for made in stored.inputs:
        after, graded = replay(before, made)
        if graded.judgement.verdict is Verdict.MISHEARD:
            _excuse_last_mistake(moves)
        moves.append(Replayed(before, graded, after, made["milliseconds"], Device(made["device"])))
        before = after
    return moves


def _excuse_last_mistake(moves: list[Replayed]) -> None:
    """With any further tries. Their stored verdicts stay as they were given."""
    for number in reversed(range(len(moves))):
        move, judgement, _right = moves[number].graded
        if judgement.wrong:
            moves[number] = moves[number]._replace(graded=Graded(move, Judgement(Verdict.MISHEARD)))
        if judgement.verdict is Verdict.MISTAKE:
            return


def as_it_stands(shift: Shift, stored: ShiftRound) -> Dealing:
    moves = moves_of(shift, stored)
    return moves[-1].after if moves else opening(shift, stored)
