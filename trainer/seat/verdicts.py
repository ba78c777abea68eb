"""What was decided about a move. It is stored with the move, and a replay decides nothing anew."""

from enum import StrEnum, auto
from typing import NamedTuple, Self

from trainer.dealing.mistakes import MistakeClass
from trainer.dealing.notation import Json

from .grading import WrongMove
from .moves import Move
from .position import Position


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
    wrong: WrongMove | None = None
    made_for: tuple[Move, ...] = ()

    def to_json(self) -> Json:
        written = {
            "is": str(self.verdict),
            "does": self.does and self.does.to_json(),
            "slip": self.wrong and _write_wrong(self.wrong),
            "made_for": [name.to_json() for name in self.made_for],
        }
        return {key: value for key, value in written.items() if value}

    @classmethod
    def from_json(cls, position: Position, move: Move, stored: Json) -> Self:
        """`position` is as it stood before the move."""
        return cls(
            Verdict(stored["is"]),
            Move.named(stored["does"]) if "does" in stored else None,
            _read_wrong(position, move, stored["slip"]) if "slip" in stored else None,
            tuple(map(Move.named, stored.get("made_for", ()))),
        )


def _write_wrong(wrong: WrongMove) -> Json:
    return {
        "due": wrong.due and wrong.due.name.to_json(),
        "fault": str(wrong.mistake_class),
        "overpaid": wrong.overpaid,
        "is_early": wrong.is_early,
    }


def _read_wrong(position: Position, move: Move, stored: Json) -> WrongMove:
    due = stored["due"] and position.duty_named(Move.named(stored["due"]))
    return WrongMove(
        move, due, MistakeClass(stored["fault"]), stored["overpaid"], stored["is_early"]
    )
