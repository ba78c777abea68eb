"""The sheet on which a dealer picks a routine's steps."""

from typing import NamedTuple

from tables.wording.routines import TITLES, step_gloss, step_words

from .position import Position

KEYS = "1234567890QW"


class SheetLine(NamedTuple):
    """`turn` is its number in the routine once it is done. Only advice may show `is_due`."""

    code: str
    words: str
    gloss: str
    key: str
    turn: int | None
    is_due: bool


class Sheet(NamedTuple):
    """Its lines never move, so a key or a place means one step throughout."""

    title: str
    lines: tuple[SheetLine, ...]
    done: int


def sheet_of(position: Position) -> Sheet | None:
    if position.routine is None:
        return None
    house, (planned, done) = position.house, position.routine
    lines = []
    for code, key in zip(planned.shown, KEYS, strict=False):
        step, place = house.routine_step(code), planned.steps.index(code)
        turn = place + 1 if place < done else None
        words, gloss = step_words(house, step), step_gloss(house, step)
        lines.append(SheetLine(code, words, gloss, key, turn, place == done))
    return Sheet(str(TITLES[planned.routine]), tuple(lines), done)
