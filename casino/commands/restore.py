"""Load a backup into an empty installation, on SQLite or PostgreSQL.

CUTCARD_DATA and DATABASE_URL say where. An installation is empty until it has an account. The
backup may be from either database, and from this release or any before it. All of it is loaded or
none, so a restore that failed can be run again. Stop the server first.
"""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from casino.backups import file_format, releases, secret_key
from casino.backups.file_format import Header
from casino.commands import setup_django
from casino.data_folder import SQLITE_FILE, folder_has, open_data_folder, sole_server
from casino.errors import CannotRun


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a file from `cutcard backup`")
    parser.add_argument(
        "--check", action="store_true", help="only check that the file is whole, and load nothing"
    )


def run(args: argparse.Namespace) -> int:
    path: Path = args.file
    header = file_format.check(path)
    origin = f"made at {header.made_at} by Cutcard {header.release}"
    if args.check:
        print(f"{path} is whole. It was {origin}.")
        if releases.is_later(header.release):
            print(f"Restoring it takes that release or a newer one, not {releases.this_release()}.")
        return 0
    if releases.is_later(header.release):
        raise _from_later_release(path, f"it was {origin}")
    folder = open_data_folder()
    with sole_server(folder), _nothing_left_on_failure(folder):
        former_key = secret_key.stored_in(folder)
        setup_django()
        rows = _restore(path, header, folder, former_key)

    from django.conf import settings

    from casino.server.database import database_name

    print(f"Restored {rows:,} rows into {database_name()}, from a backup {origin}.")
    if not secret_key.is_given():
        print(f"Its secret key is now in {folder / secret_key.FILE}")
    elif header.secret_key != settings.SECRET_KEY:
        print(
            "CUTCARD_SECRET_KEY is not the backup's key. While it is set, everyone must sign in "
            "again and earlier activation links do not work. The backup's key is in "
            f"{folder / secret_key.FILE}"
        )
    print("Check it with `cutcard audit`, and start it with `cutcard serve`.")
    return 0


@contextmanager
def _nothing_left_on_failure(folder: Path) -> Iterator[None]:
    """An empty database and a new key would pass for a casino."""
    groups = [[SQLITE_FILE, f"{SQLITE_FILE}-wal", f"{SQLITE_FILE}-shm"], [secret_key.FILE]]
    new = [name for names in groups if not folder_has(folder, names[0]) for name in names]
    try:
        yield
    except CannotRun:
        for name in new:
            (folder / name).unlink(missing_ok=True)
        raise


def _restore(path: Path, header: Header, folder: Path, former_key: str) -> int:
    from django.db import connection

    from casino.backups import loading, schema
    from casino.server.database import database_name, explained, known_migrations

    if unknown := schema.unknown(header.migrations):
        raise _from_later_release(path, f"it has had the migration {unknown[0]}")
    # A pool's spare connections would pass for a server's.
    connection.settings_dict["OPTIONS"].pop("pool", None)
    with explained("restore into"), schema.changing():
        known_migrations()
        if accounts := loading.count_accounts():
            raise CannotRun(
                f"The database {database_name()} is not empty (accounts: {accounts:,}), and was "
                "left as it is. Give a new folder in CUTCARD_DATA, or database in DATABASE_URL."
            )
        if loading.is_used_elsewhere():
            raise CannotRun(
                f"A server is running on the database {database_name()}. Stop it first."
            )
        rows = loading.load(header, file_format.items(path))
        if former_key not in ("", header.secret_key):
            print(f"The folder's former key is kept in {secret_key.set_aside(former_key, folder)}")
        # Before the commit: the data must not be there without it.
        secret_key.store(header.secret_key, folder / secret_key.FILE)
    return rows


def _from_later_release(path: Path, sign: str) -> CannotRun:
    return CannotRun(
        f"{path} is from a later release than this Cutcard {releases.this_release()}: {sign}. "
        "Install that release or a newer one."
    )
