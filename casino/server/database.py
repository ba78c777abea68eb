"""Getting the database ready to serve, and saying why when it cannot be."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import Error, connection

from casino.backups import schema
from casino.backups.releases import this_release
from casino.backups.upgrade_copy import keep_copy
from casino.errors import CannotRun
from casino.server import disk
from tables import defaults


def prepare_database() -> None:
    """Migrate, all or nothing, and on the first start create the default rules and tables."""
    with explained("prepare"), schema.changing():
        applied = known_migrations()
        if applied and schema.pending(applied) and connection.vendor == "sqlite":
            keep_copy()
        schema.migrate()
        defaults.install()


def known_migrations() -> list[str]:
    """Those applied. This release would misread, and might spoil, a later one's database."""
    applied = schema.applied()
    if unknown := schema.unknown(applied):
        raise CannotRun(
            f"The database {database_name()} was left as it is: it belongs to a later release than "
            f"Cutcard {this_release()}, which lacks its migration {unknown[0]}. "
            "Install that release, or go back to a copy or a backup from before the upgrade."
        )
    return applied


def require_casino() -> None:
    """Refuse a database that holds none, or a later release's. It creates nothing."""
    if connection.vendor != "sqlite":
        if not known_migrations():
            raise CannotRun(f"There is no casino in {database_name()}. Check DATABASE_URL.")
    elif not (Path(connection.settings_dict["NAME"]).exists() and known_migrations()):
        raise CannotRun(f"There is no casino in {settings.DATA_FOLDER}. Check CUTCARD_DATA.")


def database_name() -> str:
    """With no password."""
    given = connection.settings_dict
    if connection.vendor == "sqlite":
        return str(given["NAME"])
    return f"{given['NAME']} on {given['HOST'] or 'this machine'}:{given['PORT'] or 5432}"


@contextmanager
def explained(verb: str) -> Iterator[None]:
    """Turn the database's errors into one line, and close the connection afterwards."""
    try:
        try:
            connection.ensure_connection()
        except Error as error:
            if connection.vendor == "sqlite":
                raise
            raise CannotRun(
                f"Cannot connect to the database {database_name()}: {_reason(error)}. "
                "Check that PostgreSQL is running, and DATABASE_URL."
            ) from None
        _require_unicode()
        yield
    except Error as error:
        cause = f". {disk.NO_ROOM}" if disk.is_for_want_of_room(error) else f": {_reason(error)}."
        raise CannotRun(f"Cannot {verb} the database {database_name()}{cause}") from error
    finally:
        if not connection.in_atomic_block:
            connection.close()


def _require_unicode() -> None:
    """In any other encoding, PostgreSQL would refuse or miscount Japanese text."""
    if connection.vendor == "sqlite":
        return
    encoding = connection.connection.info.parameter_status("server_encoding")
    if encoding != "UTF8":
        raise CannotRun(
            f"The database {database_name()} has the encoding {encoding}, and Cutcard needs UTF8. "
            "Make one with: createdb --encoding UTF8 --template template0 NAME"
        )


def _reason(error: Error) -> str:
    """PostgreSQL's further lines may quote a whole row, with a password's hash or a seed."""
    reason = re.sub(r"^connection .*failed: (FATAL: +)?", "", str(error).partition("\n")[0])
    if place := re.search(r"COPY (\w+), line (\d+)(, column \w+)?", str(error)):
        reason += f" (table {place[1]}, row {place[2]}{place[3] or ''})"
    return reason.rstrip(".")
