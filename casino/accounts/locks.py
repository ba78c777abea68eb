"""Rules about accounts that no constraint can state are checked, and acted on, one at a time."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

from tables.storage import writing

# Held while the admins are counted, and one is made or unmade.
ADMINS = "admins"
# The first half of the advisory locks' keys.
_ACCOUNTS = 0x43430003


@contextmanager
def one_at_a_time(subject: str) -> Iterator[None]:
    """A write transaction that waits for any other on the subject, as on SQLite all do."""
    with writing():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                key = [_ACCOUNTS, zlib.crc32(subject.encode()) >> 1]
                cursor.execute("SELECT pg_advisory_xact_lock(%s::int, %s::int)", key)
        yield
