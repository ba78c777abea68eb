"""Rows as XLSX, a batch at a time. Text never becomes a formula."""

import re
from collections.abc import Iterator
from datetime import datetime
from tempfile import TemporaryFile
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from .sheets import Sheet, Value, local_time

MOST_ROWS_A_SHEET = 1_048_576
CHUNK_BYTES = 1 << 16
COLUMN_WIDTH = 20

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def chunks_of(sheet: Sheet) -> Iterator[bytes]:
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
        return local_time(value)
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
