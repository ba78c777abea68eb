"""Reads the rows of an XLSX workbook. openpyxl parses with defusedxml, which is installed."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice, repeat
from typing import Any

import openpyxl
from django.utils.translation import gettext as _

from .faults import SheetError, excerpt, refusal
from .layout import Listing
from .limits import LAST_ROW, MAX_COLUMNS, MAX_FILLED_ROWS
from .rows import Row, Stored, is_blank

# 10,000 rows of 30 columns come to about half of each of these.
MAX_UNPACKED_BYTES = 30 * 1024 * 1024
_MAX_TAGS = 2_500_000
_MAX_STYLE_BYTES = 2 * 1024 * 1024
_MAX_PARTS = 500
_MAX_DECLARED_CELLS = 100_000_000
# Excel keeps 15 digits of a number.
_INEXACT = 10**15

_FORMULA = re.compile(rb"<(\w+:)?f[ >]")
_LIKE_A_FLOAT = re.compile(r"\d+\.0|[\d.]+E[+-]?\d+", re.IGNORECASE)
_PADDED_FORMAT = re.compile(r'(?:[0#\- ]|"[^"]*"|\\.|_.|[A-DF-Z])+')
_FORMAT_PIECE = re.compile(r'"[^"]*"|\\.|_.|.')


def read_rows(content: bytes, listing: Listing) -> list[Row]:
    """The rows of the one visible sheet that holds such a list."""
    try:
        with warnings.catch_warnings():
            # openpyxl warns of every feature that it drops.
            warnings.filterwarnings("ignore", module="openpyxl")
            sheets = _visible_sheets(*_unpack(content, listing), listing)
    except SheetError:
        raise
    except Exception as error:
        # A damaged workbook fails in zipfile, zlib, the XML parser or openpyxl, with any error.
        cause = _("The file is damaged, or is not an XLSX workbook. Save it again as XLSX or CSV.")
        raise refusal(cause) from error
    lists = {title: rows for title, rows in sheets.items() if listing.is_listed_in(rows)}
    if len(lists) > 1:
        cause = listing.wording().several_sheets
        raise refusal(cause % {"sheets": ", ".join(map(excerpt, lists))})
    return next((rows for rows in (lists or sheets).values() if rows), [])


def _unpack(content: bytes, listing: Listing) -> tuple[io.BytesIO, bool]:
    """Return a copy with nothing left to inflate, and whether it has formulas."""
    copy, tags, has_formulas = io.BytesIO(), 0, False
    with zipfile.ZipFile(io.BytesIO(content)) as packed, zipfile.ZipFile(copy, "w") as plain:
        parts = packed.infolist()
        if len(parts) > _MAX_PARTS or sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise _unpacks_too_far()
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile(part.filename)
            if part.filename.endswith("styles.xml") and part.file_size > _MAX_STYLE_BYTES:
                raise _unpacks_too_far()
            with packed.open(part) as stream:
                # With a size, no more is inflated than the archive declared.
                data = stream.read(part.file_size)
            tags += data.count(b"<")
            if tags > _MAX_TAGS:
                raise _unpacks_too_far()
            if sum(b"</v>" in r or b"</is>" in r for r in data.split(b"</row>")) > MAX_FILLED_ROWS:
                raise refusal(listing.wording().too_many_rows)
            has_formulas = has_formulas or bool(_FORMULA.search(data))
            plain.writestr(part.filename, data)
    return copy, has_formulas


def _visible_sheets(file: io.BytesIO, has_formulas: bool, listing: Listing) -> dict[str, list[Row]]:
    book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    as_typed = openpyxl.load_workbook(file, read_only=True) if has_formulas else None
    sheets = {}
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            found = _rows(sheet, as_typed[sheet.title] if as_typed else None, listing)
            sheets[sheet.title] = list(islice(found, MAX_FILLED_ROWS + 1))
            if len(sheets[sheet.title]) > MAX_FILLED_ROWS:
                raise refusal(listing.wording().too_many_rows)
    return sheets


def _cells_by_row(sheet: Any, listing: Listing) -> Iterator[Any]:
    if (sheet.max_row or 0) * (sheet.max_column or 0) > _MAX_DECLARED_CELLS:
        raise refusal(listing.wording().too_many_cells)
    # Some programs declare too little, and openpyxl would stop there.
    sheet.reset_dimensions()
    yield from sheet.iter_rows()


def _rows(sheet: Any, as_typed: Any, listing: Listing) -> Iterator[Row]:
    typed_rows = repeat(()) if as_typed is None else _cells_by_row(as_typed, listing)
    both = zip(_cells_by_row(sheet, listing), typed_rows, strict=False)
    for number, (cells, typed) in enumerate(both, 1):
        if number > LAST_ROW:
            raise refusal(listing.wording().too_many_rows)
        if not cells:
            continue
        cells = cells[:MAX_COLUMNS]
        texts = [_text(cell) for cell in cells]
        spoilt = {
            column: cause
            for column, cell in enumerate(cells)
            if (cause := _spoilt(cell, bool(typed) and typed[column].data_type == "f"))
        }
        stored = {
            column: Stored(cell.value, cell.number_format or "")
            for column, cell in enumerate(cells)
            if cell.value is not None and cell.data_type in ("n", "d", "b")
        }
        if spoilt or not is_blank(texts):
            yield Row(number, texts, spoilt, stored)


def _spoilt(cell: Any, is_formula: bool) -> str:
    if cell.value is None:
        if is_formula and cell.data_type == "n":
            return _("A formula has no saved result. Replace it with its value.")
    elif cell.data_type in ("d", "b", "e"):
        cause = _("“%(value)s” is a date, a truth value or an error, not text.")
        return cause % {"value": excerpt(str(cell.value))}
    elif cell.data_type == "n" and (abs(cell.value) >= _INEXACT or cell.value % 1):
        cause = _("The number %(value)s may have lost digits. Format the column as text.")
        return cause % {"value": excerpt(str(cell.value))}
    return ""


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "n" and 0 <= value < _INEXACT and not value % 1:
        return _as_shown(int(value), cell.number_format or "")
    if _LIKE_A_FLOAT.fullmatch(str(value)) and cell.style_array.quotePrefix:
        # It was typed with an apostrophe, so it is no number that a program has rewritten.
        return f"'{value}"
    # Excel writes a carriage return inside a cell in this way.
    return str(value).replace("_x000D_", "\r")


def _as_shown(number: int, number_format: str) -> str:
    """42 is "00042" under the format 00000, and "E-042" under "E-"000."""
    positive = number_format.partition(";")[0]
    if not _PADDED_FORMAT.fullmatch(positive) or "0" not in positive:
        return str(number)
    pieces = _FORMAT_PIECE.findall(positive)
    places = [index for index, piece in enumerate(pieces) if piece in ("0", "#")]
    if not places:
        return str(number)
    digits = str(number).zfill(pieces.count("0"))
    shown = ["" if piece[0] == "_" else piece.strip('"').removeprefix("\\") for piece in pieces]
    for index in reversed(places):
        shown[index], digits = digits[-1:], digits[:-1]
    shown[places[0]] = digits + shown[places[0]]
    return "".join(shown)


def _unpacks_too_far() -> SheetError:
    return refusal(
        _("The workbook is too large once unpacked. Copy the list to a new file, or save as CSV.")
    )
