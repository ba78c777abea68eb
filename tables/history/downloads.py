"""The history as files to keep."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from tables.lib.exports import sheets
from tables.lib.exports.streaming import attachment, download
from tables.lib.signed_in import user_id_of

from .access import finished_round_or_404
from .spreadsheet import rounds_sheet
from .written_rounds import written_line, written_rounds_of

_JSON_LINES = "application/jsonl; charset=utf-8"


@require_GET
@never_cache
@login_required
def as_csv(request: HttpRequest) -> HttpResponseBase:
    lines = sheets.as_csv(rounds_sheet(user_id_of(request)))
    return download(request, lines, "cutcard-rounds.csv", "text/csv; charset=utf-8")


@require_GET
@never_cache
@login_required
def as_written(request: HttpRequest) -> HttpResponseBase:
    lines = written_rounds_of(user_id_of(request))
    return download(request, lines, "cutcard-rounds.jsonl", _JSON_LINES)


@require_GET
@never_cache
@login_required
def one_written(request: HttpRequest, number: int) -> HttpResponseBase:
    line = written_line(finished_round_or_404(request, number), user_id_of(request))
    if not line:
        raise Http404
    return HttpResponse(line, headers=attachment(f"cutcard-round-{number}.jsonl", _JSON_LINES))
