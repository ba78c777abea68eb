"""How the servers on one PostgreSQL find out that they do not belong together.

Each process holds advisory locks that say which secret key it has, and whether it has Redis. They
end with its connection, so a crash leaves nothing behind, and a backup carries none of it.
"""

import hashlib
import logging
import random
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.conf import settings
from django.db import connection

from casino import backends
from casino.errors import CannotRun

# The first halves of the locks' keys.
KEY, REDIS = 0x43430001, 0x43430002
# A server that was killed a moment ago may still have its connection.
GRACE_SECONDS = 2
CHECK_SECONDS = 2

OTHER_KEY = (
    "Another server on this database has a different secret key, so each would sign out the "
    "other's users. Give them all the same CUTCARD_SECRET_KEY. To change the key, stop them all "
    "first."
)
NO_REDIS = (
    "Another server is already running on this database, and their players would not see each "
    "other's moves. Stop it, or give them all the same REDIS_URL."
)
_OTHERS_LOCKS = (
    "SELECT classid::bigint, objid::bigint FROM pg_locks"
    " WHERE locktype = 'advisory' AND objsubid = 2 AND pid <> pg_backend_pid()"
    " AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
)

logger = logging.getLogger(__name__)


@contextmanager
def present() -> Iterator[None]:
    """Serve inside this. It raises CannotRun if a server that is running disagrees."""
    if connection.vendor != "postgresql":
        yield
        return
    leaving = threading.Event()
    threading.Thread(target=_stay, args=(_enter(), leaving), name="presence", daemon=True).start()
    try:
        yield
    finally:
        leaving.set()


def servers_have_another_key() -> bool:
    if connection.vendor != "postgresql":
        return False
    with connection.cursor() as cursor:
        cursor.execute(_OTHERS_LOCKS)
        return _has_another_key(cursor.fetchall())


def _enter() -> Any:
    import psycopg

    give_up = time.monotonic() + GRACE_SECONDS
    while True:
        try:
            session = _connect()
            objection = _announce(session)
        except psycopg.Error as error:
            reason = str(error).partition("\n")[0]
            raise CannotRun(f"Cannot use the database in DATABASE_URL: {reason}") from error
        if not objection:
            return session
        session.close()
        if time.monotonic() > give_up:
            raise CannotRun(objection)
        # Uneven, so that of two that start together one gets in.
        time.sleep(random.uniform(0.05, 0.4))


def _stay(session: Any, leaving: threading.Event) -> None:
    """Take the locks again whenever PostgreSQL has been restarted."""
    import psycopg

    while not leaving.wait(CHECK_SECONDS):
        with suppress(psycopg.Error):
            if session.closed:
                session = _connect()
                if objection := _announce(session):
                    logger.error(objection)
            session.execute("SELECT 1")
    session.close()


def _connect() -> Any:
    import psycopg

    # Not from the pool, which would hand the locks to a request.
    return psycopg.connect(**connection.get_connection_params(), autocommit=True)


def _announce(session: Any) -> str:
    """Take the locks, and only then look at the others', so that no two miss each other."""
    key, has_redis = _sign_of_key(), int(backends.is_shared())
    # So that PostgreSQL frees the locks of a machine that has lost power.
    session.execute("SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 3")
    for lock in (KEY, key), (REDIS, has_redis):
        session.execute("SELECT pg_advisory_lock_shared(%s::int, %s::int)", lock)
    others = session.execute(_OTHERS_LOCKS).fetchall()
    if any(kind == REDIS and not (value and has_redis) for kind, value in others):
        return NO_REDIS
    return OTHER_KEY if _has_another_key(others) else ""


def _sign_of_key() -> int:
    digest = hashlib.sha256(f"presence {settings.SECRET_KEY}".encode()).digest()
    return int.from_bytes(digest[:4]) >> 1


def _has_another_key(locks: list[tuple[int, int]]) -> bool:
    return any(kind == KEY and value != _sign_of_key() for kind, value in locks)
