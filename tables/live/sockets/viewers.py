"""One open socket: who is behind it, what it has yet to be sent, and whether it may stay open."""

import asyncio
from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.sessions.models import Session
from django.utils import timezone

from tables.models import Table

from ..signals import finding_the_barred
from ..snapshot import Snapshot

# Each frame is whole, so a viewer who falls further behind only loses some animation.
MOST_WAITING = 4

SIGNED_OUT, TOO_MANY_SOCKETS = 4401, 4429


def digest_of(session_key: str) -> str:
    """Names a session in a message without giving it away."""
    return sha256(session_key.encode()).hexdigest()


def rights_of(user: Any) -> tuple[object, ...]:
    """A socket ends when these change. Its page then asks again, and is let in or not."""
    return user.is_active, user.password, user.has_perm("tables.view_table")


@dataclass(eq=False)
class Viewer:
    table_id: int
    user_id: int
    session_key: str
    rights: tuple[object, ...]
    version: int = -1
    balance: int | None = None
    close_code: int | None = None
    _waiting: deque[Snapshot] = field(default_factory=lambda: deque(maxlen=MOST_WAITING))
    _has_news: asyncio.Event = field(default_factory=asyncio.Event)

    def show(self, snapshot: Snapshot) -> None:
        """Two threads may bring their snapshots out of order, or the same one twice."""
        balance = snapshot.balances.get(self.user_id)
        if snapshot.version > self.version or (
            snapshot.version == self.version and balance != self.balance
        ):
            self.version, self.balance = snapshot.version, balance
            self._waiting.append(snapshot)
            self._has_news.set()

    def end(self, close_code: int) -> None:
        self.close_code = close_code
        self._has_news.set()

    async def next_snapshot(self, seconds: float) -> Snapshot | None:
        """None if none comes in that time, or once the socket is to close."""
        if not self._waiting and self.close_code is None:
            self._has_news.clear()
            alarm = asyncio.get_running_loop().call_later(seconds, self._has_news.set)
            try:
                await self._has_news.wait()
            finally:
                alarm.cancel()
        return self._waiting.popleft() if self._waiting and self.close_code is None else None


def barred_among(user_ids: Collection[int]) -> set[int]:
    answers: list[tuple[Any, Any]] = finding_the_barred.send(Viewer, user_ids=user_ids)
    return {user_id for _receiver, barred in answers for user_id in barred}


def signed_out(viewers: Sequence[Viewer]) -> list[Viewer]:
    """Those whose session has ended, whose user's rights have changed, or who may watch no more."""
    users = get_user_model().objects.in_bulk({viewer.user_id for viewer in viewers})
    sessions = Session.objects.filter(
        pk__in=[viewer.session_key for viewer in viewers], expire_date__gt=timezone.now()
    )
    live, barred = set(sessions.values_list("pk", flat=True)), barred_among(list(users))
    private = Table.objects.filter(pk__in={viewer.table_id for viewer in viewers}).exclude(
        host=None
    )
    guests = set(private.values_list("pk", "guests"))
    for_guests = {table_id for table_id, _user_id in guests}
    return [
        viewer
        for viewer in viewers
        if viewer.session_key not in live
        or viewer.user_id in barred
        or rights_of(users[viewer.user_id]) != viewer.rights
        or (
            viewer.table_id in for_guests
            and (viewer.table_id, viewer.user_id) not in guests
            and not users[viewer.user_id].has_perm("tables.view_table")
        )
    ]
