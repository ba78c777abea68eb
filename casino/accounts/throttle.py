"""What django-axes needs from us to throttle failed sign-ins."""

from typing import Any

from axes.utils import reset
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from casino.accounts.models import User
from casino.accounts.names import fold_username


def attempted_username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Count every spelling of a username as one, or each would get guesses of its own."""
    return fold_username((credentials or request.POST).get("username") or "")


def locked_out(
    request: HttpRequest, response: HttpResponse | None, credentials: dict[str, Any] | None
) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    page = render(request, "accounts/locked_out.html", {"minutes": seconds // 60}, status=429)
    page["Retry-After"] = seconds
    return page


def unlock(user: User) -> None:
    reset(username=user.folded_username)
