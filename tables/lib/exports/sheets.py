"""Rows as CSV or XLSX, a batch at a time. Text never becomes a formula."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from decimal import Decimal
from typing import NamedTuple

from django.utils import timezone

from tables.lib.exports.csv_text import inert

Value = str | int | float | Decimal | date | None
Batch = Sequence[Sequence[Value]]


class Sheet(NamedTuple):
    title: str
    headings: Sequence[str]
    batches: Iterable[Batch]


def local_time(moment: datetime) -> datetime:
    """One with no zone is taken as it is."""
    local = timezone.localtime(moment) if moment.tzinfo else moment
    return local.replace(tzinfo=None, microsecond=0)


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
        return local_time(value)
    return inert(value) if isinstance(value, str) else value


def as_xlsx(sheet: Sheet) -> Iterator[bytes]:
    # openpyxl takes 10 MB, which a server need not hold until somebody asks for a workbook.
    from .xlsx import chunks_of

    return chunks_of(sheet)
