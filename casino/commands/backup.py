"""Write the whole casino to one file, while games go on.

The file holds one moment of the database, SQLite or PostgreSQL, and the secret key. It has password
hashes and the seeds of shoes in play, so only you can read it. `cutcard restore` loads it.
"""

import argparse
import os
import signal
from pathlib import Path

from casino.backups import file_format, secret_key
from casino.backups.drafts import draft_of, publish
from casino.commands import setup_django
from casino.data_folder import named_data_folder, require_signs_of_a_casino
from casino.errors import CannotRun

_NEEDS_KEY = (
    "and a backup includes it. Set CUTCARD_DATA or CUTCARD_SECRET_KEY as they are for the server."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", type=Path, help="the file to write, such as school.jsonl.gz"
    )
    parser.add_argument(
        "--overwrite", action="store_true", help="replace FILE if it is an earlier backup"
    )


def run(args: argparse.Namespace) -> int:
    path: Path = args.file
    _require_free(path, args.overwrite)
    require_signs_of_a_casino()
    if secret_key.is_unknown():
        raise CannotRun(f"There is no casino's secret key in {named_data_folder()}, {_NEEDS_KEY}")
    setup_django()
    from casino.backups.dumping import dump
    from casino.server.database import database_name, explained, require_casino
    from casino.server.presence import servers_have_another_key

    # So that the draft is deleted then too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with draft_of(path) as draft:
            with explained("read"), draft.open("wb") as file:
                require_casino()
                if servers_have_another_key():
                    raise CannotRun(f"The running server has another secret key, {_NEEDS_KEY}")
                rows = dump(file)
            size = draft.stat().st_size
            publish(draft, path, overwrite=args.overwrite)
    except FileExistsError:
        raise _taken(path) from None
    except OSError as error:
        raise CannotRun(f"Cannot write {path}: {error.strerror}.") from error
    print(f"Backed up {database_name()} to {path}: {rows:,} rows, {size // 1000:,} KB.")
    print("Keep it private: it holds password hashes, the secret key and the seeds of live shoes.")
    return 0


def _require_free(path: Path, may_overwrite: bool) -> None:
    if not os.path.lexists(path):
        return
    if path.is_dir():
        raise CannotRun(f"{path} is a folder. Name a file, such as {path / 'school.jsonl.gz'}")
    if not file_format.is_backup(path):
        raise CannotRun(f"{path} exists and is not a backup. Give another name.")
    if not may_overwrite:
        raise _taken(path)


def _taken(path: Path) -> CannotRun:
    return CannotRun(f"{path} already exists. Give another name, or --overwrite to replace it.")
