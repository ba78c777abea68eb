import re

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from tables.lib.exports.sheets import as_csv, as_xlsx
from tables.lib.exports.streaming import download
from trainer.course.access import teacher_required

from ..access import taught_class_or_404
from .answers import answers_sheet
from .summary import summary_sheet

SHEETS = {"summary": summary_sheet, "answers": answers_sheet}
FORMATS = {
    "csv": (as_csv, "text/csv; charset=utf-8"),
    "xlsx": (as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}
LONGEST_NAME = 50


@require_GET
@teacher_required  # type: ignore[arg-type]
@never_cache
def export(request: HttpRequest, class_id: int, what: str, ending: str) -> HttpResponseBase:
    school_class = taught_class_or_404(request, class_id)
    sheet, (write, content_type) = SHEETS[what](school_class), FORMATS[ending]
    words = re.findall(r"\w+", f"{school_class.name[:LONGEST_NAME]} {sheet.title}")
    name = f"{'-'.join(words)}-{timezone.localdate()}.{ending}"
    return download(request, write(sheet), name, content_type)
