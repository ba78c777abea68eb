"""What a CSV file and a worksheet are both read into."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

# Marks that come along when text is copied from a web page or a mail, and draw nothing.
_INVISIBLE = dict.fromkeys(
    [0xAD, 0x200B, 0x200E, 0x200F, *range(0x202A, 0x202F), 0x2060, *range(0x2066, 0x206A), 0xFEFF]
)
# Longer than any value that is accepted. Normalising a long run of accents takes quadratic time.
_LONGEST_CELL = 500
_LONGEST_PASSAGE = 2000
_ROW_NUMBER = re.compile(r"\d{1,5}[.．)）]?")


class Stored(NamedTuple):
    """A number, a date, a time or a truth value, as a workbook keeps it."""

    value: object
    number_format: str


@dataclass(frozen=True)
class Row:
    number: int
    cells: list[str]
    # Why a cell, by its column, cannot be taken as text. It matters only if the column is used.
    spoilt: dict[int, str] = field(default_factory=dict)
    stored: dict[int, Stored] = field(default_factory=dict)

    def cell(self, column: int | None) -> str:
        return tidy(self.cells[column]) if column is not None and column < len(self.cells) else ""

    def passage(self, column: int) -> str:
        """A cell at its full length, with its lines."""
        text = self.cells[column].translate(_INVISIBLE).strip() if column < len(self.cells) else ""
        return unicodedata.normalize("NFC", text[:_LONGEST_PASSAGE]) + text[_LONGEST_PASSAGE:]

    def is_unfilled(self, used_columns: Collection[int]) -> bool:
        """A form's spare line: nothing in the columns that are read, and at most its number."""
        if any(self.cell(column) or column in self.spoilt for column in used_columns):
            return False
        return is_blank(self.cells) or bool(_ROW_NUMBER.fullmatch(tidy(" ".join(self.cells))))


def tidy(text: str) -> str:
    spaced = " ".join(text.translate(_INVISIBLE).split())
    return unicodedata.normalize("NFC", spaced[:_LONGEST_CELL])


def is_blank(cells: list[str]) -> bool:
    joined = "".join(cells).strip()
    return not joined or (not joined[0].isalnum() and not tidy(joined))
