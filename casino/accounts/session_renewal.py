"""A session lasts from when it was last used. Django counts from when it was last saved."""

from typing import Any

from django.contrib.sessions.backends.base import UpdateError
from django.db import DatabaseError
from django.http import HttpRequest
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from tables.lib.storage import writing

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


class SessionRenewalMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        if request.user.is_authenticated:
            age = timezone.now().timestamp() - request.session.get(RENEWED_AT, 0)
            if age >= SECONDS_BETWEEN_RENEWALS:
                _renew_if_possible(request)
