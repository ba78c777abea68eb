"""The preview's questions: the encoding, the header row, and the use of each column."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tables.lib.file_text import ENCODINGS

from .faults import excerpt
from .layout import Layout
from .rows import Row
from .spellings import Kind

_VALUES_SHOWN = 3
_ROWS_OFFERED = 10


class Column(NamedTuple):
    place: int
    title: str
    values: list[str]
    use: str
    guess: str


@dataclass(frozen=True)
class Choices:
    """Each answer is sent with the guess that it was shown with, and counts only if it differs.

    So another encoding or header row renews the guesses, and keeps what the instructor changed.
    """

    layout: Layout
    guessed_header: int
    guessed_uses: dict[int, Kind]

    @classmethod
    def made(cls, rows: list[Row], sent: Mapping[str, object]) -> "Choices":
        guess = Layout.guessed(rows)
        guessed_header = guess.header_number
        if (number := _changed(sent, "header")) is not None:
            guess = Layout.under(rows, next((r for r in rows if str(r.number) == number), None))
        uses = {}
        for column in guess.filled:
            chosen = _changed(sent, f"column-{column}")
            use = guess.uses.get(column) if chosen is None else chosen
            if use is not None and use in list(Kind):
                uses[column] = Kind(use)
        return cls(Layout(rows, guess.header, uses), guessed_header, guess.uses)

    @property
    def header_rows(self) -> list[tuple[int, str]]:
        wanted = (self.guessed_header, self.layout.header_number)
        offered = [(0, _("None: every row is a person"))]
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
        return {
            "": _("Not used"),
            Kind.NAME: pgettext("a roster's column", "Full name"),
            Kind.FAMILY: _("Last name"),
            Kind.GIVEN: _("First name"),
            Kind.ID: _("ID (the username)"),
            Kind.EMAIL: _("Email address"),
            Kind.READING: _("Reading, for sorting"),
            Kind.FAMILY_READING: _("Reading of the last name"),
            Kind.GIVEN_READING: _("Reading of the first name"),
        }

    def _first_values(self, column: int) -> list[str]:
        values = filter(None, (row.cell(column) for row in self.layout.below))
        return [excerpt(value) for value in islice(values, _VALUES_SHOWN)]


def chosen_encoding(sent: Mapping[str, object]) -> str | None:
    chosen = str(sent.get("spelt-right") or _changed(sent, "encoding"))
    return chosen if chosen in ENCODINGS else None


def _changed(sent: Mapping[str, object], name: str) -> str | None:
    return str(sent[name]) if name in sent and sent[name] != sent.get(f"guessed-{name}") else None
