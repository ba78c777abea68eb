"""Reads a file into rows, whatever its format and encoding. It needs no database."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.blackjack.errors import MalformedError
from tables.lib.file_text import FileText, decode, likely_encodings, rival_texts
from tables.wording.problems import explain_in_file

from . import delimited
from .faults import RowRefusal, SheetError, refusal
from .layout import Listing
from .limits import MAX_BYTES
from .rows import Row

_ZIP = b"PK\x03\x04"
# The container of .xls, and of any workbook with a password.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_OTHER_FORMATS = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b", b"{\\rtf", b"<?xml", b"<html")


class Sheet(NamedTuple):
    """A workbook has no encoding, and no text."""

    rows: list[Row]
    encoding: str = ""
    text: str = ""
    rivals: Sequence[FileText] = ()


class TextError(SheetError):
    """A fault that another encoding might mend. `encoding` is the one that was tried, if any."""

    def __init__(self, encoding: str, *faults: RowRefusal) -> None:
        super().__init__(*faults)
        self.encoding = encoding


def read_sheet(content: bytes, listing: Listing, encoding: str | None = None) -> Sheet:
    sheet = _sheet_of(content, listing, encoding)
    if not sheet.rows:
        raise refusal(_("The file is empty."))
    return sheet


def _sheet_of(content: bytes, listing: Listing, encoding: str | None) -> Sheet:
    """The content says what kind of file it is: names of files are often wrong."""
    if len(content) > MAX_BYTES:
        raise refusal(listing.wording().too_large)
    if content.startswith(_ZIP):
        # openpyxl is slow to import, and most files do not need it.
        from . import workbook

        return Sheet(workbook.read_rows(content, listing))
    if content.startswith(_COMPOUND_FILE):
        raise refusal(
            _(
                "This is an old .xls workbook, or one with a password. In Excel, save it as "
                "XLSX or CSV, without a password."
            )
        )
    if content.startswith(_OTHER_FORMATS):
        raise refusal(_("This is not a CSV or XLSX file."))
    return _text_sheet(content, listing, encoding)


def _text_sheet(content: bytes, listing: Listing, encoding: str | None) -> Sheet:
    try:
        # Old systems end a file with Ctrl-Z.
        content = content[:-1] if content.endswith(b"\n\x1a") else content
        likely = [encoding] if encoding else likely_encodings(content)
        encoding = likely[0]
        text = decode(content, encoding).text
        return Sheet(
            delimited.read_rows(text, listing), encoding, text, rival_texts(content, likely)
        )
    except MalformedError as error:
        raise TextError(encoding or "", RowRefusal(explain_in_file(error))) from error
    except SheetError as error:
        raise TextError(encoding or "", *error.faults) from error
