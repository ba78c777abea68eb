"""Two transactions that overlap for certain, on PostgreSQL."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from tests.processes import PATIENCE

on_postgresql = pytest.mark.skipif(
    connection.vendor != "postgresql", reason="needs PostgreSQL: see `make test-postgres`"
)
_WAITERS = """SELECT 1 FROM pg_stat_activity
    WHERE datname = current_database() AND wait_event_type = 'Lock'"""


def overlap(first, second, after=("INSERT", "UPDATE", "DELETE")):
    """Returns what each returned or raised. It needs `transactional_db`.

    `first` is held just after its first statement that begins as `after`, until `second` has
    ended or is waiting for a lock.
    """
    is_held, may_go_on = threading.Event(), threading.Event()

    def hold(execute, sql, *rest):
        result = execute(sql, *rest)
        if sql.startswith(after):
            is_held.set()
            may_go_on.wait(PATIENCE)
        return result

    def held():
        with connection.execute_wrapper(hold):
            return first()

    with ThreadPoolExecutor(2) as threads:
        try:
            early = threads.submit(_outcome_of, held)
            while not is_held.wait(0.01):
                assert not early.done(), f"It ended before it could be held: {early.result()!r}"
            late = threads.submit(_outcome_of, second)
            while not late.done() and not _is_anyone_waiting():
                time.sleep(0.01)
        finally:
            may_go_on.set()
    return early.result(), late.result()


def _outcome_of(work):
    try:
        return work()
    except Exception as error:
        return error
    finally:
        connection.close()


def _is_anyone_waiting():
    with connection.cursor() as cursor:
        cursor.execute(_WAITERS)
        return bool(cursor.fetchone())
