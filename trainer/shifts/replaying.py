"""A stored round, move by move, each with the verdict that it got."""

from collections.abc import Iterator
from typing import NamedTuple

from trainer.models import Shift, ShiftRound
from trainer.seat.dealing import Dealing, Graded, Mode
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


def moves_of(shift: Shift, stored: ShiftRound) -> Iterator[Replayed]:
    before = opening(shift, stored)
    for made in stored.inputs:
        after, graded = replay(before, made)
        yield Replayed(before, graded, after, made["milliseconds"], Device(made["device"]))
        before = after


def as_it_stands(shift: Shift, stored: ShiftRound) -> Dealing:
    moves = list(moves_of(shift, stored))
    return moves[-1].after if moves else opening(shift, stored)
