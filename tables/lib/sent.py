"""Reading what a request sent."""

from django.http import HttpRequest, QueryDict
from django.views.decorators.http import require_http_methods

shows_or_saves = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def whole_number(text: str) -> int | None:
    """None for anything else, and for a number too large for the database to look up."""
    return int(text) if text.isdecimal() and len(text) < 19 else None
