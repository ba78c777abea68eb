"""Where a file's people begin, and what each of its columns is used as."""

from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from ..sheets.faults import refusal
from ..sheets.layout import SheetLayout, Wording
from ..sheets.limits import MAX_MEGABYTES, MAX_ROWS
from ..sheets.rows import Row
from . import headings
from .headings import HALVES, NAME_KINDS, READINGS, kinds_in
from .spellings import Kind


class Layout(SheetLayout[Kind]):
    @staticmethod
    def wording() -> Wording:
        too_large = _("The file is too large: a roster can be at most %(size)s MB.")
        too_many_rows = _("The file has too many rows: a roster can have at most %(count)s.")
        return Wording(
            no_file=_("Choose a roster file."),
            too_large=too_large % {"size": MAX_MEGABYTES},
            too_many_rows=too_many_rows % {"count": f"{MAX_ROWS:,}"},
            too_many_cells=_(
                "A sheet claims far more cells than a roster has. Copy the list to a new file."
            ),
            several_sheets=_(
                "More than one sheet lists people (%(sheets)s). Keep one, or save it by itself."
            ),
            no_header=_("None: every row is a person"),
        )

    @staticmethod
    def use_titles() -> dict[Kind, str]:
        return {
            Kind.NAME: pgettext("a roster's column", "Full name"),
            Kind.FAMILY: _("Last name"),
            Kind.GIVEN: _("First name"),
            Kind.ID: _("ID (the username)"),
            Kind.EMAIL: _("Email address"),
            Kind.READING: _("Reading, for sorting"),
            Kind.FAMILY_READING: _("Reading of the last name"),
            Kind.GIVEN_READING: _("Reading of the first name"),
        }

    @staticmethod
    def strength(row: Row) -> int:
        return headings.strength(row)

    @staticmethod
    def guess_uses(header: Row, rows: list[Row]) -> dict[int, Kind]:
        return kinds_in(header)

    @classmethod
    def guess_header(cls, rows: list[Row]) -> Row | None:
        return cls.likeliest_header(rows) or headings.words_above_data(rows)

    @property
    def has_main_column(self) -> bool:
        return not NAME_KINDS.isdisjoint(self.columns)

    @cached_property
    def strict_columns(self) -> dict[Kind, int]:
        """Those in which a fault refuses the row."""
        return {kind: column for kind, column in self.columns.items() if kind not in READINGS}

    def check(self) -> None:
        """Raises SheetError unless the columns give each person one name, ID and address."""
        if not self.has_main_column:
            cause = _(
                "There is no name column. Choose one in the preview, or head one “Name” or "
                "“氏名”, or two “First name” and “Last name”."
            )
            raise refusal(cause, self.header_number or None)
        for column, kind in self.uses.items():
            if column != self.columns[kind]:
                raise self.rivals(column, self.columns[kind])
        halves = [self.columns[kind] for kind in HALVES if kind in self.columns]
        if len(halves) == 1:
            if Kind.NAME in self.columns:
                raise self.rivals(self.columns[Kind.NAME], halves[0])
            cause = _(
                "The column “%(heading)s” is half of a name. Use both “First name” and "
                "“Last name”, or one column “Name”."
            )
            raise refusal(cause % {"heading": self.title(halves[0])}, self.header_number or None)
