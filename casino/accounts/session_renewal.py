"""A session lasts from when it was last used. Django counts from when it was last saved."""

from collections.abc import Callable
from typing import Any

from django.contrib.sessions.backends.base import UpdateError
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from tables.lib.storage import writing

View = Callable[[HttpRequest], HttpResponse]
RENEWED_AT = "renewed_at"
# To save it with every request would add a write to every move.
SECONDS_BETWEEN_RENEWALS = 60 * 60


def renew(request: HttpRequest, **kwargs: Any) -> None:
    """A session that has changed is saved with a new expiry, and its cookie is sent again."""
    request.session[RENEWED_AT] = int(timezone.now().timestamp())


def _renew_if_possible(request: HttpRequest) -> None:
    """On a full disk pages can still be read, but Django would refuse one whose session failed."""
    renew(request)
    try:
        with writing():
            request.session.save()
    except (UpdateError, DatabaseError):
        request.session.modified = False


def session_renewal_middleware(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.user.is_authenticated:
            age = timezone.now().timestamp() - request.session.get(RENEWED_AT, 0)
            if age >= SECONDS_BETWEEN_RENEWALS:
                _renew_if_possible(request)
        return get_response(request)

    return middleware
