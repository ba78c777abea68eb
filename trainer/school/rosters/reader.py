"""Reads the people in a roster file. It needs no database."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from . import delimited, values
from .decoding import decode
from .faults import Fault, RosterError, RowError, excerpt, refusal, too_large, too_many_rows
from .headings import Header, Kind, find_header
from .limits import MAX_BYTES, MAX_PEOPLE
from .rows import Row, is_blank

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


def read_roster(content: bytes) -> list[Person]:
    """Return everyone in the file, or raise RosterError with every row that is wrong."""
    rows, encoding = _rows_of(content)
    header = find_header(rows)
    below = (row for row in rows if row.number > header.row.number)
    used = header.columns.values()
    body = [row for row in below if not (_repeats(row, header) or row.is_unfilled(used))]
    if len(body) > MAX_PEOPLE:
        raise too_many_rows()
    if not body:
        raise refusal(_("There is nobody below the headings."), header.row.number)
    people: dict[str, Person] = {}
    faults = []
    for row in body:
        try:
            person = _person(row, header, encoding)
            first = people.setdefault(values.fold(person.username), person)
            if first is not person:
                raise RowError(_duplicate(person, first))
        except RowError as error:
            faults.append(Fault(str(error), row.number))
    if faults:
        raise RosterError(*faults)
    return list(people.values())


def _rows_of(content: bytes) -> tuple[list[Row], str]:
    """The content says what kind of file it is: names of files are often wrong."""
    if len(content) > MAX_BYTES:
        raise too_large()
    if content.startswith(_ZIP):
        # openpyxl is slow to import, and most rosters do not need it.
        from . import workbook

        return workbook.read_rows(content), ""
    if content.startswith(_COMPOUND_FILE):
        raise refusal(
            _(
                "This is an old .xls workbook, or one with a password. In Excel, save it as "
                "XLSX or CSV, without a password."
            )
        )
    if content.startswith(_OTHER_FORMATS):
        raise refusal(_("This is not a CSV or XLSX file."))
    text, encoding = decode(content)
    return delimited.read_rows(text), encoding


def _repeats(row: Row, header: Header) -> bool:
    """A printed list has its headings again on every page."""
    return all(row.cell(column) == header.row.cell(column) for column in header.columns.values())


def _person(row: Row, header: Header, encoding: str) -> Person:
    for column in header.columns.values():
        if column in row.spoilt:
            raise RowError(row.spoilt[column])
    # A workbook has no encoding, and its cells cannot slip into the wrong column.
    if encoding and _is_ragged(row, header):
        cause = _(
            "The number of cells is %(found)s, but the header has %(expected)s. Check the "
            "separators, and put quotation marks round a value that contains one."
        )
        raise RowError(cause % {"found": len(row.cells), "expected": len(header.row.cells)})
    name = values.checked_name(_name(row, header), encoding)
    employee_id = values.checked_id(row.cell(header.columns.get(Kind.ID)))
    email = values.checked_email(row.cell(header.columns.get(Kind.EMAIL)))
    username = employee_id or values.checked_id(values.username_from(name))
    return Person(row.number, name, username, email)


def _is_ragged(row: Row, header: Header) -> bool:
    """Some programs leave empty cells off the end of a row, and some add them."""
    width = len(header.row.cells)
    if len(row.cells) >= width:
        return not is_blank(row.cells[width:])
    if any(kind is not Kind.EMAIL and at >= len(row.cells) for kind, at in header.columns.items()):
        return True
    # An address outside its column shows that a cell before it was left out.
    email_column = header.columns.get(Kind.EMAIL, -1)
    return email_column >= len(row.cells) and any("@" in cell for cell in row.cells)


def _name(row: Row, header: Header) -> str:
    whole = row.cell(header.columns.get(Kind.NAME))
    if Kind.GIVEN not in header.columns:
        return whole
    given, family = (row.cell(header.columns[kind]) for kind in (Kind.GIVEN, Kind.FAMILY))
    heading = values.fold(header.row.cell(header.columns[Kind.FAMILY]))
    joined = values.join_name(given, family, headed_in_japanese=not heading.isascii())
    if not all(values.fold(half) in values.fold(whole) for half in (given, family) if whole):
        cause = _("The name is ambiguous: it is given as both “%(first)s” and “%(second)s”.")
        raise RowError(cause % {"first": excerpt(whole), "second": excerpt(joined)})
    return whole or joined


def _duplicate(person: Person, first: Person) -> str:
    cause = _(
        "The username “%(username)s” is a duplicate of row %(row)s. Give each person an ID of "
        "their own, or remove the repeated row."
    )
    return cause % {"username": excerpt(person.username), "row": first.row}
