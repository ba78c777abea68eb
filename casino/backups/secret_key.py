"""Sessions and activation links are signed with the secret key, so it goes where the data goes."""

import os
from pathlib import Path

from casino.backups.drafts import draft_of, publish
from casino.errors import CannotRun

FILE = "secret-key"


def is_given() -> bool:
    """Whether the environment overrules the file."""
    return bool(os.environ.get("CUTCARD_SECRET_KEY", "").strip())


def store(key: str, folder: Path) -> None:
    path = folder / FILE
    try:
        with draft_of(path) as draft:
            draft.write_text(f"{key}\n", encoding="utf-8")
            publish(draft, path, overwrite=True)
    except OSError as error:
        raise CannotRun(f"Cannot write the secret key {path}: {error.strerror}.") from error
