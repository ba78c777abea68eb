"""Django's PostgreSQL backend, with a pool that fails at once in an outage and heals at once.

The pool's own check sleeps longer after each dead connection that it meets, so a restart of
PostgreSQL costs many seconds. It also hides why it cannot connect behind a timeout.
"""

import atexit
import threading
from typing import Any

import psycopg
from django.core.exceptions import BadRequest
from django.db.backends.postgresql import base
from django.db.utils import DatabaseErrorWrapper, DataError
from django.utils.functional import cached_property
from psycopg.pq import TransactionStatus
from psycopg_pool import PoolTimeout

_is_reachable = threading.Event()


class NulError(DataError, BadRequest):
    """PostgreSQL has no NUL in text. One that no form has caught is still the request's fault."""


class _Errors(DatabaseErrorWrapper):
    def __exit__(self, kind: Any, error: BaseException | None, traceback: Any) -> None:
        if isinstance(error, psycopg.DataError):
            # The driver refuses one in text, and the server refuses one in JSON.
            in_text = error.sqlstate is None and "NUL" in str(error)
            if in_text or isinstance(error, psycopg.errors.UntranslatableCharacter):
                raise NulError("Text cannot contain a NUL character") from error
        super().__exit__(kind, error, traceback)


class DatabaseWrapper(base.DatabaseWrapper):
    @cached_property
    def wrap_database_errors(self) -> DatabaseErrorWrapper:
        return _Errors(self)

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
            if _is_alive(connection):
                return connection
            _is_reachable.clear()
            self.pool.putconn(connection)

    def create_cursor(self, name: str | None = None) -> Any:
        cursor = super().create_cursor(name)
        # `tables.lib.storage.reading` begins a transaction that Django does not know of. A cursor
        # that was meant to outlive it is lost at its rollback, and would then fail to close.
        if name and self.connection.info.transaction_status != TransactionStatus.IDLE:
            cursor._withhold = False
        return cursor

    def _close(self) -> None:
        if self.connection is not None and self.connection.broken:
            _is_reachable.clear()
        super()._close()  # type: ignore[misc]


def _is_alive(connection: psycopg.Connection[Any]) -> bool:
    """Look at the socket, which costs no round trip. Keepalives find a host that vanished."""
    try:
        # The first read takes the server's farewell, if it left one, and the second finds the end.
        connection.pgconn.consume_input()
        connection.pgconn.consume_input()
    except psycopg.OperationalError:
        connection.close()
        return False
    return True


@atexit.register
def _close_pools() -> None:
    # Left to the garbage collector, a pool waits for threads that Python has already stopped.
    for pool in list(DatabaseWrapper._connection_pools.values()):  # type: ignore[attr-defined]
        pool.close()
