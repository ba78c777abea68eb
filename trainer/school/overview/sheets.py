"""Rows as CSV or XLSX, a batch at a time. Text never becomes a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from tempfile import TemporaryFile
from typing import Any, NamedTuple

from django.utils import timezone
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from tables.history.spreadsheet import as_text

Value = str | int | float | date | None
Batch = Sequence[Sequence[Value]]

MOST_ROWS_A_SHEET = 1_048_576
CHUNK_BYTES = 1 << 16
COLUMN_WIDTH = 20

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Sheet(NamedTuple):
    title: str
    headings: Sequence[str]
    batches: Iterable[Batch]


def _local(moment: datetime) -> datetime:
    return timezone.localtime(moment).replace(tzinfo=None, microsecond=0)


def as_csv(sheet: Sheet) -> Iterator[bytes]:
    # Without the mark, Excel on a Japanese system reads the file as Shift JIS.
    yield _lines([sheet.headings]).encode("utf-8-sig")
    for batch in sheet.batches:
        yield _lines(batch).encode(errors="replace")


def _lines(batch: Batch) -> str:
    buffer = io.StringIO()
    csv.writer(buffer, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_field, row) for row in batch)
    return buffer.getvalue()


def _field(value: Value) -> Value:
    if isinstance(value, datetime):
        return _local(value)
    return as_text(value) if value and isinstance(value, str) else value


def as_xlsx(sheet: Sheet) -> Iterator[bytes]:
    """Empty chunks come until the file is whole, so that a cancelled download stops the work."""
    book = Workbook(write_only=True)
    try:
        page, rows = _new_page(book, sheet), 1
        yield b""
        for batch in sheet.batches:
            for row in batch:
                if rows == MOST_ROWS_A_SHEET:
                    page, rows = _new_page(book, sheet), 1
                page.append([_cell(page, value) for value in row])
                rows += 1
            yield b""
    except BaseException:
        _discard(book)
        raise
    with TemporaryFile() as file:
        book.save(file)
        file.seek(0)
        while chunk := file.read(CHUNK_BYTES):
            yield chunk


def _new_page(book: Workbook, sheet: Sheet) -> Any:
    earlier = len(book.worksheets)
    page = book.create_sheet(f"{sheet.title} {earlier + 1}" if earlier else sheet.title)
    page.freeze_panes = "B2"
    headings = [WriteOnlyCell(page, heading) for heading in sheet.headings]
    for number, heading in enumerate(headings, 1):
        heading.data_type, heading.font = "s", Font(bold=True)
        page.column_dimensions[get_column_letter(number)].width = COLUMN_WIDTH
    page.append(headings)
    return page


def _cell(page: Any, value: Value) -> object:
    if isinstance(value, datetime):
        return _local(value)
    if not isinstance(value, str):
        return value
    text = _NOT_IN_XML.sub("", value)
    if not text or text[0].isalpha():
        return text or None
    cell = WriteOnlyCell(page, text)
    # The prefix keeps it text even when someone edits the cell.
    cell.data_type, cell.quotePrefix = "s", True
    return cell


def _discard(book: Any) -> None:
    """Unless it is saved, openpyxl keeps each sheet's temporary file until the process ends."""
    for page in book.worksheets:
        page.close()
        page._writer.cleanup()
