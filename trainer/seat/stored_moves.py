"""A move as shifts and class tables store it: with its verdict, so that it is graded only once."""

from ..drills.notation import Json
from . import first_format
from .dealing import Dealing, Graded
from .moves import Move
from .verdicts import Judgement


def write_graded(graded: Graded) -> dict[str, Json]:
    return {"move": graded.move.to_json(), "verdict": graded.judgement.to_json()}


def replay(before: Dealing, stored: Json) -> tuple[Dealing, Graded]:
    move = Move.from_json(before.table.house, stored["move"])
    if stored.get("verdict") is None:
        return before.after(move, first_format.judge(before, move))
    return before.after(move, Judgement.from_json(before.table, move, stored["verdict"]))
