"""Telling the sockets of every process that something changed, once it is committed.

A message names a change and carries no game state. It is only a hint: one that is lost is made up
for by `audience`, which keeps comparing its screens with the database.
"""

from typing import Any

from django.db import transaction
from django.http import HttpRequest

from ..snapshot import Snapshot
from . import relay
from .viewers import digest_of


def after_commit(snapshot: Snapshot) -> None:
    message = {"type": "table.changed", "table": snapshot.table_id, "version": snapshot.version}
    _send_on_commit(message, snapshot)


def announce_balances(user_ids: list[int], wallets: list[str], **kwargs: Any) -> None:
    relay.send({"type": "balances.changed", "users": user_ids, "wallets": wallets})


def announce_sign_out(request: HttpRequest, user: Any, **kwargs: Any) -> None:
    if user is not None and request.session.session_key:
        session = digest_of(request.session.session_key)
        _send_on_commit({"type": "session.ended", "user": user.pk, "session": session})


def announce_user(instance: Any, created: bool, update_fields: Any, **kwargs: Any) -> None:
    """They may have been deactivated, demoted or given a new password."""
    if not created and update_fields != {"last_login"}:
        check_sockets_of(instance.pk)


def check_sockets_of(user_id: int) -> None:
    _send_on_commit({"type": "user.changed", "user": user_id})


def _send_on_commit(message: relay.Message, snapshot: Snapshot | None = None) -> None:
    # Robust: the change is committed, so a broadcast that fails must not turn it into an error.
    transaction.on_commit(lambda: relay.send(message, snapshot), robust=True)
