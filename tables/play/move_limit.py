"""How fast one user may move. Each process counts for itself, so that counting costs no query."""

import math
import threading
from functools import wraps
from time import monotonic
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from tables.lib.signed_in import View
from tables.lib.try_later import try_later

# A burst may be this many seconds' worth of moves.
BURST_SECONDS = 6


class Buckets:
    """Token buckets, each kept as the time at which it will be full again."""

    def __init__(self) -> None:
        self.full_at: dict[int, float] = {}
        self._tidy_at = 0.0
        self._lock = threading.Lock()

    def take(self, user_id: int, per_second: int, now: float) -> float:
        """Zero if a token was taken, or else the seconds until there is one."""
        with self._lock:
            if now >= self._tidy_at:
                self.full_at = {user: at for user, at in self.full_at.items() if at > now}
                self._tidy_at = now + 60
            full_at = max(self.full_at.get(user_id, now), now) + 1 / per_second
            # Rounded, or the sum's error could cost the last move of a burst.
            wait = max(0, round(full_at - now - BURST_SECONDS, 6))
            if not wait:
                self.full_at[user_id] = full_at
            return wait


buckets = Buckets()


def limited(view: View) -> View:
    @wraps(view)
    def limited_view(request: HttpRequest, **route: Any) -> HttpResponse:
        user_id = request.user.pk
        if request.method != "POST" or user_id is None:
            return view(request, **route)
        wait = buckets.take(user_id, settings.MOVES_PER_SECOND, monotonic())
        if not wait:
            return view(request, **route)
        message = _("You are moving too fast, so that move was not made. Try again in a second.")
        return try_later(request, 429, math.ceil(wait), _("Too many moves"), message)

    return limited_view
