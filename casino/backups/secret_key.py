"""Sessions and activation links are signed with the secret key, so it goes where the data goes."""

import os
import secrets
from datetime import UTC, datetime
from pathlib import Path

from casino.backups.drafts import draft_of, publish
from casino.data_folder import folder_has, load_secret_key, named_data_folder
from casino.errors import CannotRun

FILE = "secret-key"


def is_given() -> bool:
    """Whether the environment overrules the file."""
    return bool(os.environ.get("CUTCARD_SECRET_KEY", "").strip())


def is_unknown() -> bool:
    """On PostgreSQL, where the casino may be far from this data folder."""
    is_on_postgresql = bool(os.environ.get("DATABASE_URL", "").strip())
    return is_on_postgresql and not is_given() and not folder_has(named_data_folder(), FILE)


def do_without() -> None:
    """The settings would store a new key, which a later backup would take for the casino's."""
    if is_unknown():
        os.environ["CUTCARD_SECRET_KEY"] = secrets.token_urlsafe(50)


def stored_in(folder: Path) -> str:
    """Empty if the folder has none."""
    return load_secret_key(folder) if folder_has(folder, FILE) else ""


def set_aside(key: str, folder: Path) -> Path:
    """The folder may serve another casino too, whose sessions and links depend on this key."""
    path = folder / f"{FILE}-before-restore-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    store(key, path)
    return path


def store(key: str, path: Path) -> None:
    try:
        with draft_of(path) as draft:
            draft.write_text(f"{key}\n", encoding="utf-8")
            publish(draft, path, overwrite=True)
    except OSError as error:
        raise CannotRun(f"Cannot write the secret key {path}: {error.strerror}.") from error
