"""Check a roster file, and list the people in it.

FILE is CSV or XLSX, as it would be uploaded on a class's Trainees page. Nothing is saved, and no
database is needed, so this cannot tell whether a username is already taken. Columns
that were not used are named on standard error.

The exit status is 0 if the roster can be read, and 2 if it is refused.
"""

import argparse
import json
import sys
import unicodedata

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from casino.console import BAD_FILE, add_language_option, opened, reporting, say
from casino.file_options import add_encoding_option, tell_of_guess, warn
from tables.lib.file_text import FileText
from tables.wording.encodings import samples_of
from tables.wording.sentences import list_text
from trainer.school.rosters.layout import Layout
from trainer.school.rosters.reader import Person, people_in
from trainer.school.sheets.faults import SheetError
from trainer.school.sheets.limits import MAX_BYTES
from trainer.school.sheets.reading import TextError, read_sheet


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the roster; - is standard input")
    parser.add_argument(
        "--check", action="store_true", help="read the file and save nothing (the default)"
    )
    parser.add_argument(
        "--json", action="store_true", help="print one JSON list of name, username and email"
    )
    add_encoding_option(parser)
    add_language_option(parser)


@reporting
def run(args: argparse.Namespace) -> int:
    with opened(args.file) as stream:
        content = stream.read(MAX_BYTES + 1)
    try:
        people = _people(content, args)
    except SheetError as error:
        for line in error.lines():
            warn(line)
        return BAD_FILE
    say(_as_json(people) if args.json else _as_table(people))
    return 0


def _people(content: bytes, args: argparse.Namespace) -> list[Person]:
    try:
        sheet = read_sheet(content, Layout, args.encoding)
    except TextError as error:
        tell_of_guess(args.file, FileText("", error.encoding), args.encoding)
        raise
    tell_of_guess(args.file, FileText(sheet.text, sheet.encoding), args.encoding)
    for other in samples_of(sheet.rivals)[1:]:
        warn(_("With --encoding %(encoding)s it reads: %(words)s") % other._asdict())
    layout = Layout.guessed(sheet.rows)
    if layout.unused:
        titles = list_text([layout.title(column) for column in layout.unused])
        warn(_("Columns that were not used: %(columns)s") % {"columns": titles})
    return people_in(layout, sheet.encoding)


def _as_json(people: list[Person]) -> str:
    listed = [{"name": p.name, "username": p.username, "email": p.email} for p in people]
    # On any other console, escapes are the only way to lose no letter.
    return json.dumps(listed, ensure_ascii=sys.stdout.encoding.lower() != "utf-8")


def _as_table(people: list[Person]) -> str:
    rows = [(_("Row"), _("Name"), _("Username"), _("Email address"))]
    rows += [(str(p.row), p.name, p.username, p.email) for p in people]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join(c + " " * (w - _width(c)) for c, w in zip(row, widths, strict=True)).rstrip()
        for row in rows
    ]
    summary = ngettext(
        "%(count)s person read. Nothing was saved.",
        "%(count)s people read. Nothing was saved.",
        len(people),
    )
    return "\n".join([*lines, "", summary % {"count": len(people)}])


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(sign) in "WF" else 1 for sign in text)
