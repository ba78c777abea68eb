"""The history as files to keep."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from tables.lib.exports.streaming import streamed
from tables.lib.signed_in import user_id_of

from .access import finished_round_or_404
from .spreadsheet import csv_of
from .written_rounds import written_line, written_rounds_of

_JSON_LINES = "application/jsonl"


@require_GET
@never_cache
@login_required
def as_csv(request: HttpRequest) -> HttpResponseBase:
    response = streamed(request, csv_of(user_id_of(request)))
    return _attachment(response, "cutcard-rounds.csv", "text/csv")


@require_GET
@never_cache
@login_required
def as_written(request: HttpRequest) -> HttpResponseBase:
    response = streamed(request, written_rounds_of(user_id_of(request)))
    return _attachment(response, "cutcard-rounds.jsonl", _JSON_LINES)


@require_GET
@never_cache
@login_required
def one_written(request: HttpRequest, number: int) -> HttpResponseBase:
    line = written_line(finished_round_or_404(request, number), user_id_of(request))
    if not line:
        raise Http404
    response = HttpResponse(line)
    return _attachment(response, f"cutcard-round-{number}.jsonl", _JSON_LINES)


def _attachment(response: HttpResponseBase, filename: str, media_type: str) -> HttpResponseBase:
    response["Content-Type"] = f"{media_type}; charset=utf-8"
    response["Content-Disposition"] = f'attachment; filename="{filename}"'
    return response
