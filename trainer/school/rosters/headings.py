"""Finds the header row, and guesses what each of its columns holds."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import islice

from .limits import HEADER_SEARCH_ROWS, MAX_COLUMNS
from .rows import Row
from .spellings import OTHER, USUAL, Kind

HALVES = {Kind.GIVEN, Kind.FAMILY}
NAME_KINDS = {Kind.NAME, *HALVES}
READINGS = (Kind.READING, Kind.FAMILY_READING, Kind.GIVEN_READING)
_REMARK = re.compile(r"[(\[【](required|optional|必須|任意|漢字|全角|半角)[)\]】]")
_PUNCTUATION = re.compile(r"[^\w#]|_")
_DATA = re.compile(r"\d\d|@|^\d")


def kinds_in(row: Row) -> dict[int, Kind]:
    """By column."""
    words = [_word(row.cell(column)) for column in range(min(len(row.cells), MAX_COLUMNS))]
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


def _word(heading: str) -> str:
    folded = unicodedata.normalize("NFKC", heading).casefold()
    return _PUNCTUATION.sub("", _REMARK.sub("", folded))


def strength(row: Row | None) -> int:
    """How much it looks like a header. A title block may have a lone "Name:" of its own."""
    # メイ is a heading, and also somebody's name.
    kinds = set(kinds_in(row).values()) - set(READINGS) if row else set()
    return 2 * len(kinds) + 1 if kinds & NAME_KINDS else 2 * len(kinds)


def likeliest_header(rows: Iterable[Row]) -> Row | None:
    best = max(islice(rows, HEADER_SEARCH_ROWS), key=strength, default=None)
    return best if strength(best) else None


def guess_header(rows: list[Row]) -> Row | None:
    """With no heading that is known, it is a row of words above the first numbers or addresses."""
    if known := likeliest_header(rows):
        return known
    top = rows[:HEADER_SEARCH_ROWS]
    for above, row in zip([None, *top], top, strict=False):
        data = [at for at in range(min(len(row.cells), MAX_COLUMNS)) if _DATA.search(row.cell(at))]
        if data and len(row.cells) > 1:
            return above if above and all(map(above.cell, data)) else None
    return None
