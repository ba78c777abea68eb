"""The preview's questions: the encoding, the header row, and the use of each column."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Generic, NamedTuple, Self

from django.utils.translation import gettext as _

from tables.lib.file_text import ENCODINGS

from .faults import excerpt
from .layout import SheetLayout, Use
from .rows import Row

_VALUES_SHOWN = 3
_ROWS_OFFERED = 10


class Column(NamedTuple):
    place: int
    title: str
    values: list[str]
    use: str
    guess: str


@dataclass(frozen=True)
class Choices(Generic[Use]):
    """Each answer is sent with the guess that it was shown with, and counts only if it differs.

    So another encoding or header row renews the guesses, and keeps what the instructor changed.
    """

    layout: SheetLayout[Use]
    guessed_header: int
    guessed_uses: dict[int, Use]

    @classmethod
    def made(
        cls, listing: type[SheetLayout[Use]], rows: list[Row], sent: Mapping[str, object]
    ) -> Self:
        guess = listing.guessed(rows)
        guessed_header = guess.header_number
        if (number := _changed(sent, "header")) is not None:
            guess = listing.under(rows, next((r for r in rows if str(r.number) == number), None))
        uses, offered = {}, {str(use): use for use in listing.use_titles()}
        for column in guess.filled:
            chosen = _changed(sent, f"column-{column}")
            use = guess.uses.get(column) if chosen is None else chosen
            if use is not None and use in offered:
                uses[column] = offered[use]
        return cls(listing(rows, guess.header, uses), guessed_header, guess.uses)

    @property
    def header_rows(self) -> list[tuple[int, str]]:
        wanted = (self.guessed_header, self.layout.header_number)
        offered = [(0, self.layout.wording().no_header)]
        for place, row in enumerate(self.layout.rows):
            if place < _ROWS_OFFERED or row.number in wanted:
                cells = excerpt(", ".join(filter(None, map(row.cell, range(len(row.cells))))))
                label = _("Row %(row)s: %(cause)s") % {"row": row.number, "cause": cells}
                offered.append((row.number, label))
        return offered

    @property
    def columns(self) -> list[Column]:
        layout = self.layout
        return [
            Column(
                column,
                layout.title(column),
                self._first_values(column),
                layout.uses.get(column, ""),
                self.guessed_uses.get(column, ""),
            )
            for column in layout.filled
        ]

    @property
    def use_titles(self) -> dict[str, str]:
        titles = self.layout.use_titles()
        return {"": _("Not used")} | {str(use): title for use, title in titles.items()}

    def _first_values(self, column: int) -> list[str]:
        values = filter(None, (row.cell(column) for row in self.layout.below))
        return [excerpt(value) for value in islice(values, _VALUES_SHOWN)]


def chosen_encoding(sent: Mapping[str, object]) -> str | None:
    chosen = str(sent.get("spelt-right") or _changed(sent, "encoding"))
    return chosen if chosen in ENCODINGS else None


def _changed(sent: Mapping[str, object], name: str) -> str | None:
    return str(sent[name]) if name in sent and sent[name] != sent.get(f"guessed-{name}") else None
