"""A shift's inputs over a socket, which spares each of them the cost of a request.

It serves only the usual case. At anything else it closes, and the page posts the same inputs and
is told why. An exam's audition has no socket, since an exam waits for the posts that came in time.
"""

import asyncio
import json
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context
from copy import copy
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeVar

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import close_old_connections, connection
from django.urls import path
from django.utils import timezone, translation

from tables.houserules.models import UnreadableRulesError
from tables.lib.plain_sql import fetch
from tables.live.sockets.viewers import TOO_MANY_SOCKETS
from tables.play.consumers import HEARTBEAT_SECONDS
from trainer.course import classes
from trainer.models import Shift
from trainer.seat.moves import BadMoveError

from . import service
from .dealing_views import answer_at
from .inputs import read_after, read_inputs

T = TypeVar("T")

POST_IT = 4400
_STILL_SIGNED_IN = """SELECT language FROM accounts_user, django_session
    WHERE id = %s AND password = %s AND is_active AND session_key = %s AND expire_date > %s"""

# Not the loop's own, where live tables' reads would wait behind writers.
_threads = ThreadPoolExecutor(32, "seat")
_open_by_user: Counter[int] = Counter()


@dataclass
class Seat:
    """`shown` numbers the lines of the last frame that was sent."""

    shift: Shift
    password: str
    session_key: str
    shown: dict[str, int] = field(default_factory=dict)

    @classmethod
    def taken(cls, user: Any, session_key: str, shift_id: int) -> "Seat | None":
        own = Shift.objects.filter(pk=shift_id, user_id=user.pk, sitting=None)
        shift = own.select_related("rule_version", "sitting").first()
        return cls(shift, user.password, session_key) if shift else None

    def answer(self, message: bytes, arrived_at: datetime) -> str | None:
        """As a post is answered, but with `lines` for `html`. None if it has to be posted."""
        # Only what never changes is carried from one input to the next.
        shift, language = copy(self.shift), self._language()
        if language is None or classes.school.is_in_an_exam(shift.user_id):
            return None
        translation.activate(language)
        batch = read_inputs(shift.rule_version.house, message, may_speak=True)
        standing = service.apply(
            shift, batch, arrived_at, after=read_after(json.loads(message).get("after"))
        )
        answer = answer_at(shift, standing, arrived_at)
        lines = answer.pop("html").split("\n")
        # The page has a line that it was sent last time, so its number is enough.
        answer["lines"] = [self.shown.get(line, line) for line in lines]
        self.shown = {line: number for number, line in enumerate(lines)}
        return json.dumps(answer, ensure_ascii=False, separators=(",", ":"))

    def _language(self) -> str | None:
        """None once they are signed out or deactivated, or have another password."""
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        found = fetch(_STILL_SIGNED_IN, self.shift.user_id, self.password, self.session_key, now)
        return found[0][0] if found else None


async def _in_a_thread(work: Callable[..., T | None], *arguments: object) -> T | None:
    def worked() -> T | None:
        try:
            return work(*arguments)
        except (BadMoveError, DatabaseError, Shift.DoesNotExist, UnreadableRulesError):
            return None
        finally:
            close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(_threads, Context().run, worked)


async def serve(scope: Any, receive: Any, send: Any) -> None:
    """Not a consumer of Channels, which makes a second hop to a thread for each message."""

    async def tell(kind: str, **details: object) -> None:
        # uvicorn raises these for a socket that has closed, just before it says so.
        with suppress(OSError, RuntimeError):
            await send({"type": f"websocket.{kind}", **details})

    await receive()
    user, shift_id = scope["user"], scope["url_route"]["kwargs"]["shift_id"]
    seat = user.pk and await _in_a_thread(Seat.taken, user, scope["session"].session_key, shift_id)
    if not seat:
        return await tell("close")
    await tell("accept")
    if _open_by_user[user.pk] >= settings.SOCKETS_PER_USER:
        return await tell("close", code=TOO_MANY_SOCKETS)
    _open_by_user[user.pk] += 1
    try:
        # An empty message tells the page that the line is up.
        reply: str | None = ""
        while reply is not None:
            await tell("send", text=reply)
            try:
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    event = await receive()
            except TimeoutError:
                reply = ""
                continue
            if event["type"] == "websocket.disconnect":
                return None
            message = (event.get("text") or "").encode()
            reply = await _in_a_thread(seat.answer, message, timezone.now())
        return await tell("close", code=POST_IT)
    finally:
        _open_by_user[user.pk] -= 1


# Channels routes with Django's path(), whose stubs expect a view.
_application: Any = serve
routes = [path("trainer/shifts/<int:shift_id>/socket/", _application)]
