"""Where a file's people begin, and what each of its columns is used as."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from .faults import RosterError, excerpt, refusal
from .headings import HALVES, NAME_KINDS, READINGS, guess_header, kinds_in
from .limits import MAX_COLUMNS
from .rows import Row
from .spellings import Kind


@dataclass(frozen=True)
class Layout:
    rows: list[Row]
    header: Row | None
    uses: dict[int, Kind]

    @classmethod
    def guessed(cls, rows: list[Row]) -> "Layout":
        return cls.under(rows, guess_header(rows))

    @classmethod
    def under(cls, rows: list[Row], header: Row | None) -> "Layout":
        return cls(rows, header, kinds_in(header) if header else {})

    @cached_property
    def columns(self) -> dict[Kind, int]:
        return {kind: column for column, kind in self.uses.items()}

    @cached_property
    def strict_columns(self) -> dict[Kind, int]:
        """Those in which a fault refuses the row."""
        return {kind: column for kind, column in self.columns.items() if kind not in READINGS}

    @property
    def header_number(self) -> int:
        return self.header.number if self.header else 0

    @cached_property
    def below(self) -> list[Row]:
        return [row for row in self.rows if row.number > self.header_number]

    @cached_property
    def width(self) -> int:
        if self.header:
            return len(self.header.cells)
        return Counter(len(row.cells) for row in self.rows).most_common(1)[0][0]

    @cached_property
    def filled(self) -> list[int]:
        """The columns that have a heading or a value."""
        found = set(self.uses)
        for row in [self.header, *self.below] if self.header else self.below:
            found.update(at for at, cell in enumerate(row.cells[:MAX_COLUMNS]) if cell.strip())
        return sorted(found)

    @property
    def unused(self) -> list[int]:
        return [column for column in self.filled if column not in self.uses]

    def heading(self, column: int) -> str:
        return self.header.cell(column) if self.header else ""

    def title(self, column: int) -> str:
        return excerpt(self.heading(column)) or _("Column %(number)s") % {"number": column + 1}

    def check(self) -> None:
        """Raises RosterError unless the columns give each person one name, ID and address."""
        if NAME_KINDS.isdisjoint(self.columns):
            cause = _(
                "There is no name column. Choose one in the preview, or head one “Name” or "
                "“氏名”, or two “First name” and “Last name”."
            )
            raise refusal(cause, self.header_number or None)
        for column, kind in self.uses.items():
            if column != self.columns[kind]:
                raise self._rivals(column, self.columns[kind])
        halves = [self.columns[kind] for kind in HALVES if kind in self.columns]
        if len(halves) == 1:
            if Kind.NAME in self.columns:
                raise self._rivals(self.columns[Kind.NAME], halves[0])
            cause = _(
                "The column “%(heading)s” is half of a name. Use both “First name” and "
                "“Last name”, or one column “Name”."
            )
            raise refusal(cause % {"heading": self.title(halves[0])}, self.header_number or None)

    def _rivals(self, first: int, second: int) -> RosterError:
        cause = _(
            "The columns “%(first)s” and “%(second)s” are ambiguous: either could be meant. "
            "Use only one."
        )
        titles = {"first": self.title(first), "second": self.title(second)}
        return refusal(cause % titles, self.header_number or None)
