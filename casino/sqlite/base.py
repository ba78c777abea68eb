"""A new connection reads the whole schema and prepares every statement again, on each request."""

import asyncio
import os
import sqlite3
import threading
from contextlib import suppress
from typing import Any
from weakref import WeakSet

from django.db.backends.sqlite3 import base

from casino.data_folder import PRIVATE

MOST_IDLE = 8

_lock = threading.Lock()
# By file, the warmest last. None while no server runs, so that a command leaves no file open.
_idle: dict[str, list[sqlite3.Connection]] | None = None


async def keep_connections() -> None:
    """A job for as long as the server is up."""
    global _idle
    kept: dict[str, list[sqlite3.Connection]] = {}
    _idle = kept
    try:
        await asyncio.Event().wait()
    finally:
        with _lock:
            _idle = None
        for connections in kept.values():
            for connection in connections:
                connection.close()


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        self._file = str(conn_params["database"])
        self._cursors: WeakSet[sqlite3.Cursor] = WeakSet()
        with _lock:
            if _idle and _idle.get(self._file):
                return _idle[self._file].pop()
        # SQLite would let everyone read a new file. Its -wal and -shm take the file's mode.
        with suppress(OSError):
            if not self.is_in_memory_db():
                # Only a new one: to close a file that SQLite has open would drop its locks.
                os.close(os.open(self._file, os.O_CREAT | os.O_EXCL, PRIVATE))
        return super().get_new_connection(conn_params)

    def create_cursor(self, name: Any = None) -> Any:
        cursor = super().create_cursor(name)
        self._cursors.add(cursor)
        return cursor

    def _close(self) -> None:
        connection = self.connection
        if _idle is not None and connection is not None and self._is_fit_for_reuse():
            # One that was not read to its end would hold the next request to an old snapshot.
            for cursor in list(self._cursors):
                cursor.close()
            with _lock:
                if _idle is not None and len(_idle.setdefault(self._file, [])) < MOST_IDLE:
                    _idle[self._file].append(connection)
                    return
        super()._close()  # type: ignore[misc]

    def _is_fit_for_reuse(self) -> bool:
        return not (self.errors_occurred or self.in_atomic_block or self.connection.in_transaction)
