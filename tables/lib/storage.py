"""How the casino writes to its database."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, NoReturn, TypeVar

from django.db import connection, models, transaction

Row = TypeVar("Row", bound=models.Model)

# SQLite has one writer, and those who wait for it poll. A lock queues them instead.
_sqlite_writer = threading.RLock()


@contextmanager
def writing() -> Iterator[None]:
    """One write transaction."""
    # Inside another transaction SQLite's own lock is held already: to queue would deadlock.
    queues = connection.vendor == "sqlite" and not connection.in_atomic_block
    with _sqlite_writer if queues else nullcontext(), transaction.atomic():
        yield


def let_others_write() -> None:
    """Between the transactions of a long job. Whoever polls for SQLite's lock must find it free."""
    if connection.vendor == "sqlite":
        time.sleep(0.05)


@contextmanager
def reading() -> Iterator[None]:
    """Queries inside see one moment of the database, and hold up no writer."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        with connection.cursor() as cursor:
            # Not atomic(), which on SQLite begins IMMEDIATE and so takes the write lock.
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")


class AppendOnlyError(Exception):
    """Code tried to change or delete a row that is a matter of record."""


class AppendOnlyQuerySet(models.QuerySet[Row]):
    def update(self, **kwargs: Any) -> NoReturn:
        raise AppendOnlyError(self.model.__name__)

    def delete(self) -> NoReturn:
        raise AppendOnlyError(self.model.__name__)


class AppendOnlyModel(models.Model):
    objects = AppendOnlyQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, **kwargs: Any) -> None:
        if not self._state.adding:
            raise AppendOnlyError(type(self).__name__)
        super().save(**{**kwargs, "force_insert": True})

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise AppendOnlyError(type(self).__name__)
