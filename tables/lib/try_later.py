"""A refusal that passes with time. It makes no query, so it is quick and outlasts an outage."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.html import format_html


def try_later(
    request: HttpRequest, status: int, seconds: int, heading: str, message: str
) -> HttpResponse:
    if request.headers.get("HX-Request") == "true":
        # As a table's page reads the refusal of a move.
        body = format_html('<p id="refusal">{}</p>', message)
    else:
        context = {"status": status, "heading": heading, "message": message}
        # Without the request, whose user would be looked up.
        body = render_to_string("try_later.html", context)
    headers = {"Retry-After": str(seconds), "Cache-Control": "no-store"}
    return HttpResponse(body, status=status, headers=headers)
