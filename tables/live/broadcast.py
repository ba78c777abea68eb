"""Telling sockets that something changed. A message names a change; it carries no game state."""

import threading
from collections import OrderedDict
from typing import Any
from uuid import uuid4

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction
from django.http import HttpRequest

from .snapshot import Snapshot

# Sockets in the process that made a change share its snapshot. Any other reads the database.
_MOST_KEPT = 256
_kept: OrderedDict[str, Snapshot] = OrderedDict()
_kept_lock = threading.Lock()


def table_group(table_id: int) -> str:
    return f"table.{table_id}"


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def kept_snapshot(change: str) -> Snapshot | None:
    return _kept.get(change)


def after_commit(snapshot: Snapshot) -> None:
    def announce() -> None:
        change = uuid4().hex
        with _kept_lock:
            _kept[change] = snapshot
            if len(_kept) > _MOST_KEPT:
                _kept.popitem(last=False)
        _send(table_group(snapshot.table_id), {"type": "table.changed", "change": change})

    # Robust: the move is committed, so a broadcast that fails must not turn it into an error.
    transaction.on_commit(announce, robust=True)


def announce_balances(user_ids: list[int], wallets: list[str], **kwargs: Any) -> None:
    for user_id in user_ids:
        _send(user_group(user_id), {"type": "balance.changed", "wallets": wallets})


def announce_sign_out(request: HttpRequest, user: Any, **kwargs: Any) -> None:
    if user is not None:
        message = {"type": "session.ended", "session": request.session.session_key}
        _send(user_group(user.pk), message)


def _send(group: str, message: dict[str, Any]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    async_to_sync(layer.group_send)(group, message)
