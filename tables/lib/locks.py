"""Transactions that check before they write, and so must not overlap.

SQLite runs one write transaction at a time. PostgreSQL runs many, each blind to the others.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

from tables.lib.storage import writing


@contextmanager
def exclusively(subject: str, key: int = 0) -> Iterator[None]:
    """`writing`, once every other transaction on this subject and key has ended, in any process.

    A lock by name needs no row to exist. Nor does it hold up foreign keys to a row, as
    `select_for_update` does: on a user or a rule set, that could deadlock with a move.
    """
    with writing():
        if connection.vendor == "postgresql":
            digest = hashlib.sha256(f"{subject} {key}".encode()).digest()
            with connection.cursor() as cursor:
                number = int.from_bytes(digest[:8], signed=True)
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [number])
        yield
