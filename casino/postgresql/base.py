"""Django's PostgreSQL backend, with a pool that fails at once in an outage and heals at once.

With CONN_HEALTH_CHECKS the pool sleeps longer after each dead connection that it meets, so a
restart of PostgreSQL costs many seconds. It also hides why it cannot connect behind a timeout.
"""

import atexit
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psycopg
from django.core.exceptions import BadRequest
from django.db import DEFAULT_DB_ALIAS, DataError, connections
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool, PoolTimeout

_is_reachable = threading.Event()


class NulError(DataError, BadRequest):
    """PostgreSQL has no NUL in text. One that no form has caught is still the request's fault."""


def _refuse_nul(execute: Callable[..., Any], *query: Any) -> Any:
    try:
        return execute(*query)
    except DataError as error:
        # The driver refuses one in text, and the server refuses one in JSON.
        in_text = getattr(error.__cause__, "sqlstate", "") is None and "NUL" in str(error)
        if in_text or isinstance(error.__cause__, psycopg.errors.UntranslatableCharacter):
            raise NulError("Text cannot contain a NUL character") from error
        raise


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(_refuse_nul)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not self.pool:
            return super().get_new_connection(conn_params)
        while True:
            if not _is_reachable.is_set():
                # Past the pool, so that the error comes at once and gives the reason.
                psycopg.connect(**conn_params).close()
                _is_reachable.set()
            try:
                connection = super().get_new_connection(conn_params)
            except PoolTimeout:
                _is_reachable.clear()
                raise
            with suppress(psycopg.Error):
                ConnectionPool.check_connection(connection)
                return connection
            _is_reachable.clear()
            self.pool.putconn(connection)

    def close(self) -> None:
        if self.connection is not None and self.connection.broken:
            _is_reachable.clear()
        super().close()


@atexit.register
def _close_pool() -> None:
    # Left to the garbage collector, a pool waits for threads that Python has already stopped.
    if isinstance(database := connections[DEFAULT_DB_ALIAS], DatabaseWrapper):
        database.close_pool()
