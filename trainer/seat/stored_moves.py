"""A move as shifts and class tables store it: with its verdict, so that it is graded only once."""

from trainer.dealing.notation import Json

from . import first_format
from .dealing import Dealing, Graded
from .moves import Move, Verb
from .verdicts import Judgement, Verdict


def write_graded(graded: Graded) -> dict[str, Json]:
    return {"move": graded.move.to_json(), "verdict": graded.judgement.to_json()}


def replay(before: Dealing, stored: Json) -> tuple[Dealing, Graded]:
    move = Move.from_json(before.position.house, stored["move"])
    if stored.get("verdict") is None:
        return before.after(move, first_format.judge(before, move))
    return before.after(move, Judgement.from_json(before.position, move, stored["verdict"]))


def total_called_aside(stored: Json) -> Move | None:
    """If the move was a true total that counted for nothing, the name of the duty to call it."""
    is_aside = stored.get("verdict", {}).get("is") == Verdict.HARMLESS
    if not (is_aside and stored["move"]["verb"] == Verb.ANNOUNCE):
        return None
    return Move(Verb.ANNOUNCE, Move.named(stored["move"]).place)
