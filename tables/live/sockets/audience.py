"""The sockets that are open in this process, and keeping each one current.

All but the functions that read the database run on the event loop, so nothing needs a lock.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from itertools import count
from typing import Any, TypeVar

from channels.db import database_sync_to_async
from django.conf import settings
from django.db import Error as DatabaseError

from tables.models import Table
from tables.wallets.ledger import balances_of, table_wallet

from ..recovery.safe_reading import snapshot_of
from ..snapshot import Snapshot
from . import relay
from .viewers import SIGNED_OUT, TOO_MANY_SOCKETS, Viewer, digest_of, signed_out

T = TypeVar("T")

# In case a message is lost: every table is looked at this often, and one viewer in ten.
CHECK_SECONDS = 1
SHARES = 10

log = logging.getLogger(__name__)

_by_table: dict[int, set[Viewer]] = {}
_by_user: dict[int, set[Viewer]] = {}
# For each table that is being read: whether it has changed again meanwhile.
_reading: dict[int, bool] = {}
_tasks: set[asyncio.Task[None]] = set()


def admit(viewer: Viewer) -> None:
    if len(_by_user.get(viewer.user_id, ())) >= settings.SOCKETS_PER_USER:
        viewer.end(TOO_MANY_SOCKETS)
        return
    _by_table.setdefault(viewer.table_id, set()).add(viewer)
    _by_user.setdefault(viewer.user_id, set()).add(viewer)
    _refresh(viewer.table_id)


def forget(viewer: Viewer) -> None:
    for index, key in ((_by_table, viewer.table_id), (_by_user, viewer.user_id)):
        if viewer in index.get(key, ()):
            index[key].remove(viewer)
            if not index[key]:
                del index[key]


async def run() -> None:
    try:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(relay.run(_hear))
            tasks.create_task(_keep_checking())
    finally:
        for task in _tasks:
            task.cancel()
        _reading.clear()


def _hear(message: relay.Message, snapshot: Snapshot | None) -> None:
    match message["type"]:
        case "table.changed" if snapshot:
            _show(snapshot)
        case "table.changed":
            _catch_up(message["table"], message["version"])
        case "balances.changed":
            viewers = (viewer for user in message["users"] for viewer in _by_user.get(user, ()))
            for table_id in {viewer.table_id for viewer in viewers}:
                # A change at their own table comes with its frame.
                if table_wallet(table_id) not in message["wallets"]:
                    _refresh(table_id)
        case "session.ended":
            for viewer in _by_user.get(message["user"], ()):
                if digest_of(viewer.session_key) == message["session"]:
                    viewer.end(SIGNED_OUT)
        case "user.changed" if message["user"] in _by_user:
            _start(_check_viewers(list(_by_user[message["user"]])))


def _show(snapshot: Snapshot) -> None:
    for viewer in _by_table.get(snapshot.table_id, ()):
        viewer.show(snapshot)


def _catch_up(table_id: int, version: int) -> None:
    if any(viewer.version < version for viewer in _by_table.get(table_id, ())):
        _refresh(table_id)


def _refresh(table_id: int) -> None:
    if table_id not in _reading:
        _start(_read_until_current(table_id))
    _reading[table_id] = True


async def _read_until_current(table_id: int) -> None:
    try:
        while _reading.get(table_id):
            _reading[table_id] = False
            if snapshot := await _ask(lambda: snapshot_of(table_id)):
                _show(snapshot)
    finally:
        _reading.pop(table_id, None)


async def _keep_checking() -> None:
    for tick in count():
        await asyncio.sleep(CHECK_SECONDS)
        if _by_table:
            await _check_tables(list(_by_table))
            share = (viewers for user, viewers in _by_user.items() if (user + tick) % SHARES == 0)
            await _check_viewers([viewer for viewers in share for viewer in viewers])


async def _check_tables(table_ids: list[int]) -> None:
    versions = Table.objects.filter(pk__in=table_ids).order_by().values_list("pk", "version")
    for table_id, version in await _ask(lambda: list(versions)) or ():
        _catch_up(table_id, version)


async def _check_viewers(viewers: list[Viewer]) -> None:
    if not viewers:
        return
    user_ids = {viewer.user_id for viewer in viewers}
    found = await _ask(lambda: (signed_out(viewers), balances_of(user_ids)))
    if found is None:
        return
    gone, balances = found
    for viewer in gone:
        viewer.end(SIGNED_OUT)
    for viewer in viewers:
        if viewer.balance not in (None, balances.get(viewer.user_id)):
            _refresh(viewer.table_id)


async def _ask(read: Callable[[], T]) -> T | None:
    """None on a failure. The next check asks again."""
    try:
        answer: T = await database_sync_to_async(read, thread_sensitive=False)()
    except DatabaseError:
        # The clock logs an outage, once.
        return None
    except Exception:
        log.exception("The sockets could not read the database")
        return None
    return answer


def _start(work: Coroutine[Any, Any, None]) -> None:
    task = asyncio.create_task(work)
    # The loop keeps only a weak reference to a task.
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
