"""One round being dealt in one of the three modes."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import NamedTuple

from .duties import Duty
from .grading import MOVES_CHIPS, Slip, is_harmless, skipped_for, slip_of
from .moves import Move, Place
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
    `settled_for` are stakes that it settled, which the trainee may come back to all round.
    """

    table: Table
    mode: Mode
    stopped_at: Slip | None = None
    forgiven: tuple[Move, ...] = ()
    settled_for: frozenset[Place | None] = frozenset()

    def then(self, move: Move) -> tuple["Dealing", Graded]:
        table = self.table
        if duty := table.duty_done_by(move):
            carried_on = replace(self, table=table.after(duty, move), stopped_at=None, forgiven=())
            return carried_on, Graded(move, right=None if self.stopped_at else duty)
        if is_harmless(table, move):
            return self, Graded(move)
        if move in self.forgiven or (move.verb in MOVES_CHIPS and move.place in self.settled_for):
            forgiven = tuple(other for other in self.forgiven if other != move)
            let_pass = replace(self, forgiven=forgiven, settled_for=self.settled_for - {move.place})
            return let_pass, Graded(move)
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
        settled = {duty.move.place for duty in done if duty.move.verb in MOVES_CHIPS}
        if skipped and (meant := table.duty_done_by(slip.move)):
            table = table.after(meant, slip.move)
            done.append(meant)
        forgiven = tuple(move for duty in done for move in duty.moves)
        return Dealing(table, self.mode, None, forgiven, self.settled_for | settled)

    def _owed(self, slip: Slip) -> tuple[Duty, ...]:
        if slip.due is None:
            return ()
        is_missed = slip.due.incident and not self.table.mended
        return self.table.remedy if is_missed else (slip.due,)
