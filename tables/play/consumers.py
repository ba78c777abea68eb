"""A table's socket. It only pushes: moves are made by POST."""

import asyncio
import gzip
import logging
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import parse_qs

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.utils import translation

from tables.live.sockets import audience
from tables.live.sockets.viewers import Viewer, barred_among, rights_of
from tables.models import Table
from tables.play.frames import frame

# A page cannot see the protocol's pings, so a quiet socket sends an empty message.
HEARTBEAT_SECONDS = 10
# Nearly all frames are smaller.
MOST_BYTES_SENT_PLAIN = 8000
SERVER_ERROR = 1011

log = logging.getLogger(__name__)


@partial(database_sync_to_async, thread_sensitive=False)
def _may_watch(user: Any, table_id: int) -> bool:
    is_visible = Table.objects.visible_to(user).filter(pk=table_id).exists()
    return is_visible and not barred_among([user.pk])


class TableConsumer(AsyncWebsocketConsumer):
    # No layer has this name. `audience` listens to the real one, once for all sockets.
    channel_layer_alias = "none"
    pushing: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        user = self.scope["user"]
        table_id: int = self.scope["url_route"]["kwargs"]["table_id"]
        if user is None or user.pk is None or not await _may_watch(user, table_id):
            await self.close()
            return
        query = parse_qs(self.scope["query_string"].decode("latin-1"))
        asked, self.takes_gzip = query.get("language", [""])[0], "gzip" in query
        language = asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        session_key = str(self.scope["session"].session_key)
        viewer = Viewer(table_id, user.pk, session_key, rights_of(user))
        await self.accept()
        self.pushing = asyncio.create_task(self._push(viewer, language))

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self.pushing:
                self.pushing.cancel()

    async def _push(self, viewer: Viewer, language: str) -> None:
        """A task of its own, so that a viewer who stops reading holds up nobody."""
        translation.activate(language)
        audience.admit(viewer)
        try:
            while True:
                snapshot = await viewer.next_snapshot(HEARTBEAT_SECONDS)
                if viewer.close_code is not None:
                    break
                await self._send_if_open(frame(snapshot, viewer.user_id) if snapshot else "")
        except Exception:
            log.exception("Table %s could not be shown", viewer.table_id)
        finally:
            audience.forget(viewer)
        with suppress(OSError, RuntimeError):
            await self.close(viewer.close_code or SERVER_ERROR)

    async def _send_if_open(self, text: str) -> None:
        # uvicorn raises these for a socket that has closed, just before it tells the consumer.
        with suppress(OSError, RuntimeError):
            if self.takes_gzip and len(data := text.encode()) > MOST_BYTES_SENT_PLAIN:
                await self.send(bytes_data=gzip.compress(data, compresslevel=1))
            else:
                await self.send(text)
