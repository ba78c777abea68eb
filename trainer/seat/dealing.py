"""One round being dealt in one of the three modes."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import NamedTuple

from .duties import Duty
from .grading import Slip, is_harmless, skipped_for, slip_of
from .moves import Move
from .table import Table


class Mode(StrEnum):
    GUIDED = auto()
    PRACTICE = auto()
    AUDITION = auto()


class Graded(NamedTuple):
    """What came of a move. With neither a duty done rightly nor a slip, it counts for nothing."""

    move: Move
    right: Duty | None = None
    slip: Slip | None = None


@dataclass(frozen=True, slots=True)
class Dealing:
    """`stopped_at` is a mistake that waits to be put right.

    `forgiven` are moves that an audition made for the trainee, who may yet make them.
    """

    table: Table
    mode: Mode
    stopped_at: Slip | None = None
    forgiven: tuple[Move, ...] = ()

    def then(self, move: Move) -> tuple["Dealing", Graded]:
        table = self.table
        if duty := table.duty_done_by(move):
            carried_on = Dealing(table.after(duty, move), self.mode)
            return carried_on, Graded(move, right=None if self.stopped_at else duty)
        if is_harmless(table, move):
            return self, Graded(move)
        if move in self.forgiven:
            return replace(self, forgiven=tuple(m for m in self.forgiven if m != move)), Graded(
                move
            )
        slip = slip_of(table, move)
        if self.mode is Mode.AUDITION:
            return self._carried_on(slip), Graded(move, slip=slip)
        # However many tries it takes to put right, it is one mistake.
        return replace(self, stopped_at=slip), Graded(move, slip=None if self.stopped_at else slip)

    def _carried_on(self, slip: Slip) -> "Dealing":
        """The right move is made. So is the trainee's, if all that it did was come too soon."""
        table, done = self.table, []
        skipped = skipped_for(table, slip.move) if slip.is_early else []
        for duty in skipped or self._owed(slip):
            table = table.after(duty)
            done.append(duty)
        if skipped and (meant := table.duty_done_by(slip.move)):
            table = table.after(meant, slip.move)
            done.append(meant)
        return Dealing(table, self.mode, forgiven=tuple(m for duty in done for m in duty.moves))

    def _owed(self, slip: Slip) -> tuple[Duty, ...]:
        if slip.due is None:
            return ()
        is_missed = slip.due.incident and not self.table.mended
        return self.table.remedy if is_missed else (slip.due,)
