"""A workbook to start from. Its columns are formatted as text, so that 3:2 stays 3:2."""

import io

from django.utils.translation import gettext as _

from .headings import RIGHT, TEXT, WHY
from .layout import part_titles

_TEXT_FORMAT = "@"
_WIDTHS = dict(zip("ABCDEFGH", (48, 22, 22, 22, 22, 14, 48, 16), strict=True))


def sample_workbook() -> bytes:
    # openpyxl takes 10 MB, which a server need not hold until somebody asks for a workbook.
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font

    book = Workbook()
    sheet = book.worksheets[0]
    for row in _rows():
        sheet.append(row)
    for letter, width in _WIDTHS.items():
        column = sheet.column_dimensions[letter]
        column.width, column.number_format = width, _TEXT_FORMAT
        for cell in sheet[letter]:
            cell.number_format = _TEXT_FORMAT
            cell.alignment = Alignment(wrap_text=True, vertical="top")
    for cell in sheet[1]:
        cell.font = Font(bold=True)
    sheet.freeze_panes = "A2"
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _rows() -> list[list[str]]:
    titles = part_titles()
    return [
        [*(titles[part] for part in (TEXT, *"ABCD", RIGHT, WHY)), _("For exams only")],
        [
            _("A player hands you cash during a round. What do you do?"),
            _("Take it from their hand"),
            _("Ask them to put it on the table"),
            _("Put it straight in the drop box"),
            "",
            "B",
            _("Nothing passes from hand to hand, so that the cameras see every transaction."),
            "",
        ],
        [
            _("A bet of 25 wins 37.50. At what odds was it paid?"),
            *("1:1", "6:5", "3:2", "2:1", "C"),
            _("37.50 is one and a half times 25."),
            _("Yes"),
        ],
    ]
