"""Finds the header row, and guesses what each of its columns holds."""

import re

from ..sheets.headings import bare_heading
from ..sheets.limits import HEADER_SEARCH_ROWS, MAX_COLUMNS
from ..sheets.rows import Row
from .spellings import OTHER, USUAL, Kind

HALVES = {Kind.GIVEN, Kind.FAMILY}
NAME_KINDS = {Kind.NAME, *HALVES}
READINGS = (Kind.READING, Kind.FAMILY_READING, Kind.GIVEN_READING)
_DATA = re.compile(r"\d\d|@|^\d")


def kinds_in(row: Row) -> dict[int, Kind]:
    """By column."""
    words = [bare_heading(row.cell(column)) for column in range(min(len(row.cells), MAX_COLUMNS))]
    found = {column: USUAL[word] for column, word in enumerate(words) if word in USUAL}
    taken = set(found.values())
    if Kind.NAME in taken or taken >= HALVES:
        taken |= NAME_KINDS
    for column, word in enumerate(words):
        if (kind := OTHER.get(word)) and kind not in taken:
            found[column] = kind
            # A reading only sorts, so a second one is no reason to ask which is meant.
            taken |= {kind} & set(READINGS)
    return dict(sorted(found.items()))


def strength(row: Row) -> int:
    """How much it looks like a header. A title block may have a lone "Name:" of its own."""
    # メイ is a heading, and also somebody's name.
    kinds = set(kinds_in(row).values()) - set(READINGS)
    return 2 * len(kinds) + 1 if kinds & NAME_KINDS else 2 * len(kinds)


def words_above_data(rows: list[Row]) -> Row | None:
    """With no heading that is known, it is a row of words above the first numbers or addresses."""
    top = rows[:HEADER_SEARCH_ROWS]
    for above, row in zip([None, *top], top, strict=False):
        data = [at for at in range(min(len(row.cells), MAX_COLUMNS)) if _DATA.search(row.cell(at))]
        if data and len(row.cells) > 1:
            return above if above and all(map(above.cell, data)) else None
    return None
