"""Making sure that the demo takes the place of nothing real."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from casino.backups.drafts import publish
from casino.data_folder import PRIVATE
from casino.errors import CannotRun

DATABASE = "cutcard.sqlite3"
_JOURNALS = (f"{DATABASE}-wal", f"{DATABASE}-shm")
_DRAFT = "demo.partial"
# What a server leaves though nobody has used it, and what file systems add.
_HARMLESS = {
    *(DATABASE, *_JOURNALS, _DRAFT),
    *("secret-key", "secret-key.lock", "server.lock", "first-admin-link"),
    "voice-model",
    *(".DS_Store", "lost+found"),
}


def require_empty(folder: Path) -> None:
    """A database with no account counts as empty, since all else is made by an account."""
    has_other_files = any(path.name not in _HARMLESS for path in folder.iterdir())
    if has_other_files or _is_in_use(folder / DATABASE):
        raise CannotRun(
            f"{folder} already holds data, and was left as it is. "
            "Set CUTCARD_DATA to a new or empty folder for the demo."
        )


def _is_in_use(database: Path) -> bool:
    if not database.exists():
        return False
    # Even to read, SQLite would make journal files. But a journal that is there must be read.
    how = "mode=ro" if database.with_name(_JOURNALS[0]).exists() else "immutable=1"
    try:
        with closing(sqlite3.connect(f"{database.as_uri()}?{how}", uri=True)) as connection:
            if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                return False
            return bool(connection.execute("SELECT 1 FROM accounts_user").fetchone())
    except sqlite3.Error:
        # What cannot be read may be somebody's.
        return True


def move_in(database: Path, folder: Path) -> None:
    """The folder gets the whole database or none of it."""
    draft = folder / _DRAFT
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode=PRIVATE)
        shutil.copyfile(database, draft)
        for name in _JOURNALS:
            (folder / name).unlink(missing_ok=True)
        publish(draft, folder / DATABASE, overwrite=True)
    except OSError as error:
        raise CannotRun(f"Cannot write the demo to {folder}: {error.strerror}.") from error
    finally:
        draft.unlink(missing_ok=True)
