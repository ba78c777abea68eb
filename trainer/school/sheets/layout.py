"""Where a file's list begins, and what each of its columns is used as."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, Generic, NamedTuple, Self, TypeVar

from django.utils.translation import gettext as _

from .faults import SheetError, excerpt, refusal
from .limits import HEADER_SEARCH_ROWS, MAX_COLUMNS
from .rows import Row

Use = TypeVar("Use", bound=str)


class Wording(NamedTuple):
    """The sentences that say what the file lists. `several_sheets` takes `%(sheets)s`."""

    no_file: str
    too_large: str
    too_many_rows: str
    too_many_cells: str
    several_sheets: str
    no_header: str


@dataclass(frozen=True)
class SheetLayout(ABC, Generic[Use]):
    """Each import has a subclass, which knows its headings."""

    rows: list[Row]
    header: Row | None
    uses: dict[int, Use]

    @staticmethod
    @abstractmethod
    def wording() -> Wording: ...

    @staticmethod
    @abstractmethod
    def use_titles() -> dict[Use, str]: ...

    @staticmethod
    @abstractmethod
    def strength(row: Row) -> int:
        """How much it looks like a header, or 0."""

    @staticmethod
    @abstractmethod
    def guess_uses(header: Row, rows: list[Row]) -> dict[int, Use]: ...

    @property
    @abstractmethod
    def has_main_column(self) -> bool:
        """The one that tells this list from a workbook's other sheets."""

    @classmethod
    def likeliest_header(cls, rows: Iterable[Row]) -> Row | None:
        best = max(islice(rows, HEADER_SEARCH_ROWS), key=cls.strength, default=None)
        return best if best and cls.strength(best) else None

    @classmethod
    def guess_header(cls, rows: list[Row]) -> Row | None:
        return cls.likeliest_header(rows)

    @classmethod
    def guessed(cls, rows: list[Row]) -> Self:
        return cls.under(rows, cls.guess_header(rows))

    @classmethod
    def under(cls, rows: list[Row], header: Row | None) -> Self:
        return cls(rows, header, cls.guess_uses(header, rows) if header else {})

    @classmethod
    def is_listed_in(cls, rows: list[Row]) -> bool:
        layout = cls.under(rows, cls.likeliest_header(rows))
        return layout.has_main_column and not all(r.is_unfilled(layout.uses) for r in layout.below)

    @cached_property
    def columns(self) -> dict[Use, int]:
        return {use: column for column, use in self.uses.items()}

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

    def repeats_header(self, row: Row, columns: Iterable[int]) -> bool:
        """A printed list has its headings again on every page."""
        return self.header is not None and all(row.cell(at) == self.heading(at) for at in columns)

    def why_ragged(self, row: Row) -> str:
        cause = _(
            "The number of cells is %(found)s, not %(expected)s. Check the separators, and put "
            "quotation marks round a value that contains one."
        )
        return cause % {"found": len(row.cells), "expected": self.width}

    def rivals(self, first: int, second: int) -> SheetError:
        cause = _(
            "The columns “%(first)s” and “%(second)s” are ambiguous: either could be meant. "
            "Use only one."
        )
        titles = {"first": self.title(first), "second": self.title(second)}
        return refusal(cause % titles, self.header_number or None)


Listing = type[SheetLayout[Any]]
