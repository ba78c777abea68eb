"""A move as shifts and class tables store it: with its verdict, so that it is graded only once."""

from trainer.dealing.mistakes import MistakeClass
from trainer.dealing.notation import Json

from . import first_format
from .dealing import Dealing, Graded, Judgement, Verdict
from .grading import WrongMove
from .moves import Move, Verb
from .position import Position


def write_graded(graded: Graded) -> dict[str, Json]:
    verdict, does, wrong, made_for = graded.judgement
    written = {
        "is": str(verdict),
        "does": does and does.to_json(),
        "slip": wrong and _write_wrong(wrong),
        "made_for": [name.to_json() for name in made_for],
    }
    return {"move": graded.move.to_json(), "verdict": {k: v for k, v in written.items() if v}}


def _write_wrong(wrong: WrongMove) -> Json:
    return {
        "due": wrong.due and wrong.due.name.to_json(),
        "fault": str(wrong.mistake_class),
        "overpaid": wrong.overpaid,
        "is_early": wrong.is_early,
    }


def read_wrong(position: Position, move: Move, verdict: Json) -> WrongMove:
    """`position` is as it stood before the move."""
    if verdict is None:
        return first_format.wrong_move_of(position, move)
    wrong = verdict["slip"]
    due = wrong["due"] and position.duty_named(Move.named(wrong["due"]))
    return WrongMove(move, due, MistakeClass(wrong["fault"]), wrong["overpaid"], wrong["is_early"])


def replay(before: Dealing, stored: Json) -> tuple[Dealing, Graded]:
    move, verdict = Move.from_json(before.position.house, stored["move"]), stored.get("verdict")
    if verdict is None:
        return before.after(move, first_format.judge(before, move))
    judgement = Judgement(
        Verdict(verdict["is"]),
        Move.named(verdict["does"]) if "does" in verdict else None,
        read_wrong(before.position, move, verdict) if "slip" in verdict else None,
        tuple(map(Move.named, verdict.get("made_for", ()))),
    )
    return before.after(move, judgement)


def total_called_aside(stored: Json) -> Move | None:
    """If the move was a true total that counted for nothing, the name of the duty to call it."""
    is_aside = stored.get("verdict", {}).get("is") == Verdict.HARMLESS
    if not (is_aside and stored["move"]["verb"] == Verb.ANNOUNCE):
        return None
    return Move(Verb.ANNOUNCE, Move.named(stored["move"]).place)
