"""Reads the rows of CSV text, whatever separates its cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from django.utils.translation import gettext as _

from .faults import SheetError, refusal
from .layout import Listing
from .limits import HEADER_SEARCH_ROWS, LAST_ROW, MAX_FILLED_ROWS
from .rows import Row, is_blank

_DELIMITERS = ",;\t|"
_EXCEL_HINT = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t ]*(?=[\r\n])', re.IGNORECASE)


def read_rows(text: str, listing: Listing) -> list[Row]:
    # Old systems end a file with Ctrl-Z or pad it with zeros.
    text = text.rstrip("\x1a\0")
    if hint := _EXCEL_HINT.match(text):
        # Its line stays, empty, so that rows keep their numbers.
        text, delimiter = text[hint.end() :], hint[1]
    else:
        delimiter = max(_DELIMITERS, key=lambda candidate: _fit(text, candidate, listing))
    rows = list(islice(_rows(text, delimiter, listing), MAX_FILLED_ROWS + 1))
    if len(rows) > MAX_FILLED_ROWS:
        raise refusal(listing.wording().too_many_rows)
    return rows


def _fit(text: str, delimiter: str, listing: Listing) -> tuple[int, int, int]:
    """The header decides. Under a lone heading, a separator in any row must not go unnoticed."""
    rows: list[Row] = []
    with suppress(SheetError):
        rows.extend(islice(_rows(text, delimiter, listing), HEADER_SEARCH_ROWS))
    header = listing.likeliest_header(rows)
    if header is None:
        # The one that splits the most rows alike. Of two that do, a comma is likelier to be text.
        widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
        return 0, max(widths.values(), default=0), bool(widths) and delimiter != ","
    below = (len(row.cells) for row in rows if row.number > header.number)
    return listing.strength(header), len(header.cells), max(below, default=0)


def _rows(text: str, delimiter: str, listing: Listing) -> Iterator[Row]:
    """Numbered as a spreadsheet shows them: a cell of several lines is in one row."""
    # With this last line, a quotation mark that is never closed shows as a cell that holds it.
    end = "\ud800"
    lines = io.StringIO(f"{text}\n{end}", newline="")
    number = 0
    try:
        for number, cells in enumerate(
            csv.reader(lines, delimiter=delimiter, skipinitialspace=True), start=1
        ):
            if number > LAST_ROW + 2:
                raise refusal(listing.wording().too_many_rows)
            if is_blank(cells) or cells == [end]:
                continue
            if cells[-1].endswith(end):
                raise _unclosed(number)
            yield Row(number, cells, _run_together(cells, delimiter))
    except csv.Error as error:
        raise _unclosed(number + 1) from error


def _run_together(cells: list[str], delimiter: str) -> dict[int, str]:
    """Two stray quotation marks make one cell of all the rows between them."""
    return {
        column: _("A cell runs over several rows. Check its quotation marks.")
        for column, cell in enumerate(cells)
        if delimiter in cell and ("\n" in cell.strip() or "\r" in cell.strip())
    }


def _unclosed(row: int) -> SheetError:
    return refusal(_("A quotation mark is never closed, or a cell is far too long."), row)
