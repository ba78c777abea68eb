"""A table's socket. It only pushes: moves are made by POST."""

import asyncio
from functools import partial
from typing import Any
from urllib.parse import parse_qs

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.utils import translation

from tables.display.frames import frame
from tables.live import broadcast
from tables.live.snapshot import Snapshot
from tables.models import Table
from tables.wallets.ledger import table_wallet

HEARTBEAT_SECONDS = 10

_read_snapshot = database_sync_to_async(Snapshot.read, thread_sensitive=False)


@partial(database_sync_to_async, thread_sensitive=False)
def _may_watch(user: Any, table_id: int) -> bool:
    return Table.objects.visible_to(user).filter(pk=table_id).exists()


class TableConsumer(AsyncWebsocketConsumer):
    heartbeat: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        user = self.scope["user"]
        self.table_id: int = self.scope["url_route"]["kwargs"]["table_id"]
        if user is None or user.pk is None or not await _may_watch(user, self.table_id):
            await self.close()
            return
        self.user_id: int = user.pk
        asked = parse_qs(self.scope["query_string"].decode("latin-1")).get("language", [""])[0]
        self.language = asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        # Channels leaves these groups when the socket closes.
        self.groups = [broadcast.table_group(self.table_id), broadcast.user_group(self.user_id)]
        # Join first, then read: no change can fall between the two.
        await self._join_groups()
        await self.accept()
        await self._show(await _read_snapshot(self.table_id))
        self.heartbeat = asyncio.create_task(self._beat())

    async def disconnect(self, code: int) -> None:
        if self.heartbeat:
            self.heartbeat.cancel()

    async def table_changed(self, event: dict[str, Any]) -> None:
        snapshot = broadcast.kept_snapshot(event["change"])
        await self._show(snapshot or await _read_snapshot(self.table_id))

    async def balance_changed(self, event: dict[str, Any]) -> None:
        # A change at this table comes with its own frame.
        if table_wallet(self.table_id) not in event["wallets"]:
            await self._show(await _read_snapshot(self.table_id))

    async def session_ended(self, event: dict[str, Any]) -> None:
        if event["session"] == self.scope["session"].session_key:
            await self.close()

    async def _show(self, snapshot: Snapshot) -> None:
        with translation.override(self.language):
            text = frame(snapshot, self.user_id)
        await self.send(text)

    async def _join_groups(self) -> None:
        for group in self.groups:
            await self.channel_layer.group_add(group, self.channel_name)

    async def _beat(self) -> None:
        """A page cannot see the protocol's pings, and a group forgets those who never rejoin."""
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            await self._join_groups()
            await self.send("")
