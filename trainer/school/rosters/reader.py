"""Reads the people in a roster file. It needs no database."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from ..sheets.faults import RowError, RowRefusal, SheetError, excerpt, refusal
from ..sheets.limits import MAX_ROWS
from ..sheets.rows import Row, is_blank
from . import values
from .headings import READINGS
from .layout import Layout
from .spellings import Kind


@dataclass(frozen=True)
class Person:
    row: int
    name: str
    username: str
    email: str
    reading: str = ""


def people_in(layout: Layout, encoding: str) -> list[Person]:
    """Return everyone, or raise SheetError with every row that is wrong."""
    layout.check()
    used, strict = layout.uses.keys(), layout.strict_columns.values()
    body = [
        row
        for row in layout.below
        if not (layout.repeats_header(row, strict) or row.is_unfilled(used))
    ]
    if len(body) > MAX_ROWS:
        raise refusal(layout.wording().too_many_rows)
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
        raise SheetError(*faults)
    return list(people.values())


def _person(row: Row, layout: Layout, encoding: str) -> Person:
    for column in layout.strict_columns.values():
        if column in row.spoilt:
            raise RowError(row.spoilt[column])
    # A workbook's cells cannot slip into the wrong column.
    if encoding and _is_ragged(row, layout):
        raise RowError(layout.why_ragged(row))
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
