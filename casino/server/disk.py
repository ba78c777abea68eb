"""Whether there is room to save anything. It imports no driver."""

import errno
import os
import tempfile
import time
from pathlib import Path

# More than a move or an answer adds to the database's journal.
TRIAL_BYTES = 256 * 1024
REMEMBERED_SECONDS = 30

NO_ROOM = "The disk is full or cannot be written to. Make room on it, and try again."

_SYSTEM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# Under a quota, or for its index, SQLite reports only that a write failed.
_SQLITE = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMOPEN", "SQLITE_IOERR_SHMSIZE")
_POSTGRESQL = "53100"

_refused_at = -float("inf")


def is_for_want_of_room(error: BaseException | None) -> bool:
    """Django's sessions raise an error of their own while they handle the database's."""
    while error is not None:
        if (
            (isinstance(error, OSError) and error.errno in _SYSTEM)
            or getattr(error, "sqlite_errorname", "") in _SQLITE
            or getattr(error, "sqlstate", "") == _POSTGRESQL
        ):
            return True
        error = error.__cause__ or error.__context__
    return False


def note_refusal() -> None:
    """No trial can see PostgreSQL's disk, nor a limit on the size of one file."""
    global _refused_at
    _refused_at = time.monotonic()


def has_refused_lately() -> bool:
    return time.monotonic() - _refused_at < REMEMBERED_SECONDS


def try_writing(folder: Path) -> None:
    """Raises OSError. The free space that a disk reports knows nothing of quotas."""
    with tempfile.TemporaryFile(dir=folder) as file:
        # Zeros would take no room on a disk that compresses.
        file.write(os.urandom(TRIAL_BYTES))
