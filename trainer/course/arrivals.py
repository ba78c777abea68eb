"""When a request reached this process, and which posts are still waiting for a thread or a lock.

What a trainee sends is judged and timed by its arrival, so that a busy server costs them nothing.
"""

import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime

from django.http import HttpRequest
from django.utils import timezone

_ARRIVED_AT = "cutcard.arrived_at"
LONGEST_WAIT_SECONDS = 30

_changed = threading.Condition()
_in_hand: list[tuple[str, datetime]] = []


def arrival_of(request: HttpRequest) -> datetime:
    """The server asks first, as soon as it has the whole body."""
    arrived_at: datetime = request.META.setdefault(_ARRIVED_AT, timezone.now())
    return arrived_at


@contextmanager
def in_hand(request: HttpRequest) -> Iterator[None]:
    post = request.path, arrival_of(request)
    if request.method != "POST":
        yield
        return
    with _changed:
        _in_hand.append(post)
    try:
        yield
    finally:
        with _changed:
            _in_hand.remove(post)
            _changed.notify_all()


def is_any_in_hand(paths: Collection[str], before: datetime) -> bool:
    with _changed:
        return any(path in paths and arrived_at < before for path, arrived_at in _in_hand)


def wait_for(paths: Collection[str], before: datetime) -> None:
    """Until the posts that came earlier are done with. Never inside a transaction."""
    with _changed:
        _changed.wait_for(lambda: not is_any_in_hand(paths, before), LONGEST_WAIT_SECONDS)
