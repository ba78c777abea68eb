"""What a CSV file and a worksheet are both read into."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field

# Marks that come along when text is copied from a web page or a mail, and draw nothing.
_INVISIBLE = dict.fromkeys(
    [0xAD, 0x200B, 0x200E, 0x200F, *range(0x202A, 0x202F), 0x2060, *range(0x2066, 0x206A), 0xFEFF]
)
# Longer than any value that is accepted. Normalising a long run of accents takes quadratic time.
_LONGEST_CELL = 500
_ROW_NUMBER = re.compile(r"\d{1,5}[.．)）]?")


@dataclass(frozen=True)
class Row:
    number: int
    cells: list[str]
    # Why a cell, by its column, cannot be taken as text. It matters only if the column is used.
    spoilt: dict[int, str] = field(default_factory=dict)

    def cell(self, column: int | None) -> str:
        return tidy(self.cells[column]) if column is not None and column < len(self.cells) else ""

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
