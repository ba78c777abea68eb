"""Reads the people in a roster file. It needs no database."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.blackjack.errors import MalformedError
from tables.lib.file_text import FileText, decode, likely_encodings, rival_texts
from tables.wording.problems import explain_in_file

from . import delimited, values
from .faults import RosterError, RowError, RowRefusal, excerpt, refusal, too_large, too_many_rows
from .headings import READINGS
from .layout import Layout
from .limits import MAX_BYTES, MAX_PEOPLE
from .rows import Row, is_blank
from .spellings import Kind

_ZIP = b"PK\x03\x04"
# The container of .xls, and of any workbook with a password.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_OTHER_FORMATS = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b", b"{\\rtf", b"<?xml", b"<html")


@dataclass(frozen=True)
class Person:
    row: int
    name: str
    username: str
    email: str
    reading: str = ""


class Sheet(NamedTuple):
    """A workbook has no encoding, and no text."""

    rows: list[Row]
    encoding: str = ""
    text: str = ""
    rivals: Sequence[FileText] = ()


class TextError(RosterError):
    """A fault that another encoding might mend. `encoding` is the one that was tried, if any."""

    def __init__(self, encoding: str, *faults: RowRefusal) -> None:
        super().__init__(*faults)
        self.encoding = encoding


def people_in(layout: Layout, encoding: str) -> list[Person]:
    """Return everyone, or raise RosterError with every row that is wrong."""
    layout.check()
    used = layout.uses.keys()
    body = [row for row in layout.below if not (_repeats(row, layout) or row.is_unfilled(used))]
    if len(body) > MAX_PEOPLE:
        raise too_many_rows()
    if not body:
        raise refusal(_("There is nobody below the headings."), layout.header_number or None)
    people: dict[str, Person] = {}
    faults = []
    for row in body:
        try:
            person = _person(row, layout, encoding)
            first = people.setdefault(values.fold(person.username), person)
            if first is not person:
                raise RowError(_duplicate(person, first))
        except RowError as error:
            faults.append(RowRefusal(str(error), row.number))
    if faults:
        raise RosterError(*faults)
    return list(people.values())


def read_sheet(content: bytes, encoding: str | None = None) -> Sheet:
    sheet = _sheet_of(content, encoding)
    if not sheet.rows:
        raise refusal(_("The file is empty."))
    return sheet


def _sheet_of(content: bytes, encoding: str | None) -> Sheet:
    """The content says what kind of file it is: names of files are often wrong."""
    if len(content) > MAX_BYTES:
        raise too_large()
    if content.startswith(_ZIP):
        # openpyxl is slow to import, and most rosters do not need it.
        from . import workbook

        return Sheet(workbook.read_rows(content))
    if content.startswith(_COMPOUND_FILE):
        raise refusal(
            _(
                "This is an old .xls workbook, or one with a password. In Excel, save it as "
                "XLSX or CSV, without a password."
            )
        )
    if content.startswith(_OTHER_FORMATS):
        raise refusal(_("This is not a CSV or XLSX file."))
    return _text_sheet(content, encoding)


def _text_sheet(content: bytes, encoding: str | None) -> Sheet:
    try:
        # Old systems end a file with Ctrl-Z.
        content = content[:-1] if content.endswith(b"\n\x1a") else content
        likely = [encoding] if encoding else likely_encodings(content)
        encoding = likely[0]
        text = decode(content, encoding).text
        return Sheet(delimited.read_rows(text), encoding, text, rival_texts(content, likely))
    except MalformedError as error:
        raise TextError(encoding or "", RowRefusal(explain_in_file(error))) from error
    except RosterError as error:
        raise TextError(encoding or "", *error.faults) from error


def _repeats(row: Row, layout: Layout) -> bool:
    """A printed list has its headings again on every page."""
    return layout.header is not None and all(
        row.cell(column) == layout.heading(column) for column in layout.strict_columns.values()
    )


def _person(row: Row, layout: Layout, encoding: str) -> Person:
    for column in layout.strict_columns.values():
        if column in row.spoilt:
            raise RowError(row.spoilt[column])
    # A workbook's cells cannot slip into the wrong column.
    if encoding and _is_ragged(row, layout):
        cause = _(
            "The number of cells is %(found)s, not %(expected)s. Check the separators, and put "
            "quotation marks round a value that contains one."
        )
        raise RowError(cause % {"found": len(row.cells), "expected": layout.width})
    name = values.checked_name(_name(row, layout), encoding)
    employee_id = values.checked_id(row.cell(layout.columns.get(Kind.ID)))
    email = values.checked_email(row.cell(layout.columns.get(Kind.EMAIL)))
    username = employee_id or values.checked_id(values.username_from(name))
    return Person(row.number, name, username, email, _reading(row, layout))


def _is_ragged(row: Row, layout: Layout) -> bool:
    """Some programs leave empty cells off the end of a row, and some add them."""
    count, columns = len(row.cells), layout.strict_columns
    if count >= layout.width:
        return not is_blank(row.cells[layout.width :])
    if any(kind is not Kind.EMAIL and at >= count for kind, at in columns.items()):
        return True
    # An address outside its column shows that a cell before it was left out.
    return columns.get(Kind.EMAIL, -1) >= count and any("@" in cell for cell in row.cells)


def _name(row: Row, layout: Layout) -> str:
    whole = values.unguarded(row.cell(layout.columns.get(Kind.NAME)))
    if Kind.GIVEN not in layout.columns:
        return whole
    given, family = (row.cell(layout.columns[kind]) for kind in (Kind.GIVEN, Kind.FAMILY))
    heading = values.fold(layout.heading(layout.columns[Kind.FAMILY]))
    joined = values.join_name(given, family, headed_in_japanese=not heading.isascii())
    if not all(values.fold(half) in values.fold(whole) for half in (given, family) if whole):
        cause = _("The name is ambiguous: it is given as both “%(first)s” and “%(second)s”.")
        raise RowError(cause % {"first": excerpt(whole), "second": excerpt(joined)})
    return whole or joined


def _reading(row: Row, layout: Layout) -> str:
    columns = (layout.columns.get(kind) for kind in READINGS)
    whole, family, given = ("" if at in row.spoilt else row.cell(at) for at in columns)
    return values.tidy_reading(whole or f"{family} {given}")


def _duplicate(person: Person, first: Person) -> str:
    cause = _(
        "The username “%(username)s” is a duplicate of row %(row)s. Give each person an ID of "
        "their own, or remove the repeated row."
    )
    return cause % {"username": excerpt(person.username), "row": first.row}
