"""What was decided about a move. It is stored with the move, and a replay decides nothing anew."""

from enum import StrEnum, auto
from typing import NamedTuple, Self

from trainer.dealing.notation import Json

from .duties import Fault
from .grading import Slip
from .moves import Move
from .table import Table


class Verdict(StrEnum):
    RIGHT = auto()
    RIGHT_EARLY = auto()
    MISTAKE = auto()
    PUT_RIGHT = auto()
    STILL_WRONG = auto()
    HARMLESS = auto()
    LET_PASS = auto()


class Judgement(NamedTuple):
    """Duties go by their names. An audition makes `made_for` first, then the move `does` one."""

    verdict: Verdict
    does: Move | None = None
    slip: Slip | None = None
    made_for: tuple[Move, ...] = ()

    def to_json(self) -> Json:
        written = {
            "is": str(self.verdict),
            "does": self.does and self.does.to_json(),
            "slip": self.slip and _write_slip(self.slip),
            "made_for": [name.to_json() for name in self.made_for],
        }
        return {key: value for key, value in written.items() if value}

    @classmethod
    def from_json(cls, table: Table, move: Move, stored: Json) -> Self:
        """`table` is as it stood before the move."""
        return cls(
            Verdict(stored["is"]),
            Move.named(stored["does"]) if "does" in stored else None,
            _read_slip(table, move, stored["slip"]) if "slip" in stored else None,
            tuple(map(Move.named, stored.get("made_for", ()))),
        )


def _write_slip(slip: Slip) -> Json:
    return {
        "due": slip.due and slip.due.name.to_json(),
        "fault": str(slip.fault),
        "overpaid": slip.overpaid,
        "is_early": slip.is_early,
    }


def _read_slip(table: Table, move: Move, stored: Json) -> Slip:
    due = stored["due"] and table.duty_named(Move.named(stored["due"]))
    return Slip(move, due, Fault(stored["fault"]), stored["overpaid"], stored["is_early"])
