"""The folder that holds the database and the secret key."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from casino.errors import CannotRun

SQLITE_FILE = "cutcard.sqlite3"
PRIVATE = 0o600
_SECRETS = (f"{SQLITE_FILE}*", "before-upgrade-*", "secret-key", "secret-key-before-restore-*")


def named_data_folder() -> Path:
    """It may not exist."""
    given = os.environ.get("CUTCARD_DATA") or user_data_path("cutcard", appauthor=False)
    return Path(given).expanduser().absolute()


def voice_folder() -> Path:
    """Where the speech model is kept. It may not exist."""
    given = os.environ.get("CUTCARD_VOICE_MODEL") or named_data_folder() / "voice-model"
    return Path(given).expanduser().absolute()


def folder_has(folder: Path, name: str) -> bool:
    try:
        return (folder / name).exists()
    except OSError as error:
        raise CannotRun(f"Cannot read {folder}: {error.strerror}.") from error


def require_signs_of_a_casino() -> None:
    """For before the settings are loaded, which would create a mistyped folder."""
    folder = named_data_folder()
    if not os.environ.get("DATABASE_URL", "").strip() and not folder_has(folder, SQLITE_FILE):
        raise CannotRun(
            f"There is no casino in {folder}. Check CUTCARD_DATA, "
            "or set DATABASE_URL if it is on PostgreSQL."
        )


def open_data_folder() -> Path:
    """Return the data folder, created if need be and known to be writable."""
    folder = named_data_folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        reason = "It is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise CannotRun(
            f"Cannot keep data in {folder}: {reason}. "
            "Set CUTCARD_DATA to a folder that you can write to."
        ) from error
    _keep_private(folder)
    return folder


def _keep_private(folder: Path) -> None:
    """The files and not the folder, which may be someone's home or hold other things."""
    for path in (path for pattern in _SECRETS for path in folder.glob(pattern)):
        try:
            if path.is_file() and (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)
        except FileNotFoundError:
            # A running server's journal comes and goes.
            continue
        except OSError as error:
            raise CannotRun(
                f"Other users can read {path}, and that cannot be changed: {error.strerror}. "
                "Run Cutcard as its owner, or set CUTCARD_DATA to a folder on another disk."
            ) from error


@contextmanager
def sole_server(folder: Path) -> Iterator[None]:
    """Keep other servers off the folder: their players would not see each other's moves."""
    lock = FileLock(folder / "server.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise CannotRun(
            f"Another server is already running on {folder}. "
            "Stop it, or set CUTCARD_DATA to another folder."
        ) from None
    except OSError as error:
        raise CannotRun(f"Cannot lock {lock.lock_file}: {error.strerror}.") from error
    try:
        yield
    finally:
        lock.release()


def load_secret_key(folder: Path) -> str:
    """Return the folder's secret key, generating it on first use."""
    path = folder / "secret-key"
    try:
        if not path.exists():
            _generate_secret_key(path)
        key = path.read_text(encoding="ascii", errors="replace").strip()
    except OSError as error:
        raise CannotRun(f"Cannot use the secret key {path}: {error.strerror}.") from error
    if not key:
        raise CannotRun(
            f"The secret key {path} is empty. Delete it to get a new one, which signs everyone out."
        )
    return key


def _generate_secret_key(path: Path) -> None:
    # The lock makes two first starts agree on one key; the rename hides a half-written one.
    with FileLock(path.with_suffix(".lock")):
        if path.exists():
            return
        descriptor, draft = tempfile.mkstemp(dir=path.parent)  # Mode 600 from the start.
        try:
            with os.fdopen(descriptor, "w", encoding="ascii") as file:
                file.write(secrets.token_urlsafe(50) + "\n")
                file.flush()
                os.fsync(descriptor)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
