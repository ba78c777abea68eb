"""The feed itself. Programs read it, so it is the same in every language."""

import csv
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.lib.exports.csv_text import never_run
from tables.lib.sent import whole_number

from . import tokens
from .records import FIELDS, Page, UnknownCursorError, page_after

FORMAT = 1
USUAL_LIMIT, HIGHEST_LIMIT = 500, 5000


@require_safe
@never_cache
@translation.override("en")
def feed(request: HttpRequest, as_csv: bool) -> HttpResponse:
    scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not tokens.admit(secret.strip()):
        refusal = _error(401, "Send a token that is in force, as 'Authorization: Bearer TOKEN'.")
        refusal["WWW-Authenticate"] = "Bearer"
        return refusal
    if unknown := sorted(request.GET.keys() - {"cursor", "limit"}):
        return _error(400, f"There is no parameter {unknown[0]!r}: only 'cursor' and 'limit'.")
    limit = whole_number(request.GET.get("limit", str(USUAL_LIMIT)))
    if not limit or limit > HIGHEST_LIMIT:
        return _error(400, f"The limit is a whole number from 1 to {HIGHEST_LIMIT}.")
    try:
        page = page_after(request.GET.get("cursor", ""), limit)
    except UnknownCursorError:
        return _error(
            410,
            "This cursor is not known here, perhaps because a backup was restored. "
            "Start again with none, and skip each id that you have.",
        )
    response = _csv(page) if as_csv else _json(page)
    response["Cutcard-Cursor"] = page.cursor
    if page.has_more:
        query = urlencode({"cursor": page.cursor, "limit": limit})
        response["Link"] = f'<{request.path}?{query}>; rel="next"'
    return response


def _json(page: Page) -> HttpResponse:
    return JsonResponse({"format": FORMAT, **page._asdict()})


def _csv(page: Page) -> HttpResponse:
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    writer = csv.writer(response)
    writer.writerow(FIELDS)
    for record in page.records:
        values = (record[name] for name in FIELDS)
        writer.writerow(never_run(each) if isinstance(each, str) else each for each in values)
    return response


def _error(status: int, words: str) -> HttpResponse:
    return JsonResponse({"error": words}, status=status)
