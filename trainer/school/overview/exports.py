import re
from collections.abc import Callable

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.views.decorators.http import require_GET

from tables.lib.exports.sheets import Sheet, as_csv, as_xlsx
from tables.lib.exports.streaming import download

from ..access import in_a_read_class
from ..models import SchoolClass
from .answers import answers_sheet, sealed_answers_sheet
from .summary import summary_sheet

SHEETS: dict[str, Callable[[SchoolClass], Sheet]] = {
    "summary": summary_sheet,
    "answers": answers_sheet,
}
SEALED_SHEETS = SHEETS | {"answers": sealed_answers_sheet}
FORMATS = {
    "csv": (as_csv, "text/csv; charset=utf-8"),
    "xlsx": (as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}
LONGEST_NAME = 50


@require_GET
@in_a_read_class  # type: ignore[arg-type]
def export(
    request: HttpRequest, school_class: SchoolClass, what: str, ending: str
) -> HttpResponseBase:
    sheets = SHEETS if getattr(request.user, "can_teach", False) else SEALED_SHEETS
    sheet, (write, content_type) = sheets[what](school_class), FORMATS[ending]
    words = re.findall(r"\w+", f"{school_class.name[:LONGEST_NAME]} {sheet.title}")
    name = f"{'-'.join(words)}-{timezone.localdate()}.{ending}"
    return download(request, write(sheet), name, content_type)
