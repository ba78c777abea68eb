"""Tells a database or a Redis that is away from a fault in Cutcard. It imports no driver."""

import sys

# PostgreSQL's classes of error for a lost connection, a lack of resources and a shutdown.
_POSTGRESQL = ("08", "53", "57P")
_SQLITE = ("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR")


def database_outage(error: BaseException | None) -> str:
    """What the driver said, on one line, or "" if this is no outage of the database."""
    psycopg = sys.modules.get("psycopg")
    while error is not None:
        if getattr(error, "sqlite_errorname", "").startswith(_SQLITE):
            return _first_line(error)
        if psycopg and isinstance(error, psycopg.OperationalError):
            # No state: the server never answered.
            is_away = error.sqlstate is None or error.sqlstate.startswith(_POSTGRESQL)
            return _first_line(error) if is_away else ""
        error = error.__cause__
    return ""


def redis_outage(error: BaseException | None) -> str:
    redis = sys.modules.get("redis")
    is_away = redis and isinstance(error, redis.ConnectionError | redis.TimeoutError)
    return _first_line(error) if is_away and error else ""


def _first_line(error: BaseException) -> str:
    return str(error).partition("\n")[0] or type(error).__name__
