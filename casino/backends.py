"""The database and the channel layer, which DATABASE_URL and REDIS_URL choose.

Either URL may hold a password, so no refusal repeats one, nor what a parser says of it.
"""

import hashlib
import os
import re
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from casino.data_folder import SQLITE_FILE, open_data_folder
from casino.environment import is_between, read, whole_number
from casino.errors import CannotRun

CONNECT_SECONDS = 3
# For each worker. PostgreSQL allows 100 in all unless it is told otherwise.
USUAL_CONNECTIONS = 16
_ESCAPE_HINT = "In a password, write @ as %40, / as %2F, # as %23, ? as %3F and % as %25."


def is_shared() -> bool:
    """Whether several processes can serve as one casino."""
    return bool(read("DATABASE_URL") and read("REDIS_URL"))


def database(folder: Path) -> dict[str, Any]:
    url = read("DATABASE_URL")
    return _postgresql(url) if url else _sqlite(folder)


def channel_layer() -> dict[str, Any]:
    url = read("REDIS_URL")
    if not url:
        return {"BACKEND": "channels.layers.InMemoryChannelLayer"}
    # Redis publishes across its numbered databases, so the number counts only through the prefix.
    # PostgreSQL's host is left out, because two servers may know it by different names.
    casino = f"{_redis_number(url)}/{database(open_data_folder())['NAME']}"
    host = {
        "address": url,
        "socket_connect_timeout": CONNECT_SECONDS,
        "socket_timeout": CONNECT_SECONDS,
        "socket_keepalive": True,
    }
    if url.startswith("unix:"):
        del host["socket_keepalive"]
    return {
        # The other layer of channels-redis loses idle sockets, and does not outlive a restart.
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {
            "hosts": [host],
            "prefix": f"cutcard.{hashlib.sha256(os.fsencode(casino)).hexdigest()[:12]}.",
        },
    }


def _sqlite(folder: Path) -> dict[str, Any]:
    return {
        "ENGINE": "casino.sqlite",
        "NAME": folder / SQLITE_FILE,
        "OPTIONS": {
            # A transaction that reads and then writes would fail as locked instead of waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # FULL: a move that was acknowledged survives a power cut. On macOS only fullfsync
            # gets it past the drive's cache.
            "init_command": (
                "PRAGMA fullfsync=ON; PRAGMA checkpoint_fullfsync=ON; "
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
            ),
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    given = _connection_parameters(url)
    connections = whole_number("CUTCARD_DATABASE_CONNECTIONS", USUAL_CONNECTIONS, 4, 1000)
    return {
        "ENGINE": "casino.postgresql",
        "NAME": given.pop("dbname"),
        "USER": given.pop("user", ""),
        "PASSWORD": given.pop("password", ""),
        "HOST": given.pop("host", ""),
        "PORT": given.pop("port", ""),
        # There are more threads than connections, so each request gives its own back.
        "CONN_MAX_AGE": 0,
        "OPTIONS": {
            "application_name": "cutcard",
            "connect_timeout": CONNECT_SECONDS,
            # A host that vanishes without a word is given up after about 15 seconds.
            "keepalives_idle": 6,
            "keepalives_interval": 3,
            "keepalives_count": 3,
            "tcp_user_timeout": 15_000,
            **given,
            "pool": {
                "min_size": 1,
                "max_size": connections,
                "timeout": 10,
                # The pool would retry at ever longer intervals. The next request tries sooner.
                "reconnect_timeout": 0.5,
            },
        },
    }


def _connection_parameters(url: str) -> dict[str, Any]:
    example = "Give one such as postgresql://cutcard:PASSWORD@localhost:5432/cutcard"
    if not url.startswith(("postgresql://", "postgres://")):
        raise CannotRun(f"DATABASE_URL is not a PostgreSQL URL. {example}, or unset it for SQLite.")
    _need_extra("DATABASE_URL", "psycopg", "psycopg_pool")
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    refusal = CannotRun(
        f"DATABASE_URL cannot be read. {example}, with only libpq's options after a ?. "
        f"{_ESCAPE_HINT}"
    )
    try:
        given: dict[str, Any] = conninfo_to_dict(url)
    except (ProgrammingError, UnicodeError):
        raise refusal from None
    # An unescaped password spills into these, which errors and banners do print.
    has_spilt = "@" in given.get("host", "").lstrip("@") + given.get("dbname", "")
    ports = [port for port in given.get("port", "").split(",") if port]
    has_timeout = is_between(given.get("connect_timeout", "0"), 0, 99_999)
    if has_spilt or not has_timeout or not all(is_between(port, 1, 65535) for port in ports):
        raise refusal
    if not 0 < len(given.get("dbname", "").encode()) < 64:
        raise CannotRun(f"DATABASE_URL must name a database, in at most 63 bytes. {example}.")
    return given


def _redis_number(url: str) -> int:
    _need_extra("REDIS_URL", "channels_redis", "redis")
    from redis.asyncio import ConnectionPool

    refusal = CannotRun(
        "REDIS_URL cannot be read. Give one such as redis://localhost:6379/0 or "
        f"rediss://:PASSWORD@redis.example.com:6379/0. {_ESCAPE_HINT}"
    )
    try:
        pool = ConnectionPool.from_url(url)
        # This finds an unknown option, and connects to nothing.
        pool.make_connection()  # type: ignore[no-untyped-call]
        parts = urlsplit(url)
    except Exception:
        raise refusal from None
    if parts.scheme == "unix":
        is_whole = bool(parts.path)
    else:
        is_whole = bool(parts.hostname and re.fullmatch(r"/?[0-9]*", parts.path))
    if not is_whole or parts.fragment:
        raise refusal
    return int(pool.connection_kwargs.get("db", 0))


def _need_extra(variable: str, *modules: str) -> None:
    try:
        for module in modules:
            import_module(module)
    except ImportError:
        raise CannotRun(
            f"{variable} is set, but its driver is not installed. "
            "Install Cutcard with its postgres extra, as in: pip install '.[postgres]'"
        ) from None
