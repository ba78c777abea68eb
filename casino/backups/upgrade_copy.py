"""The copy of a SQLite database that is kept before it is migrated."""

import filecmp
import sqlite3
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

from django.db import connection
from django.utils import timezone

from casino.backups.drafts import publish
from casino.backups.releases import this_release
from casino.errors import CannotRun

_PREFIX = "before-upgrade-"


def keep_copy() -> None:
    """Of what is committed. The caller keeps others from migrating meanwhile."""
    database = Path(connection.settings_dict["NAME"])
    # Always the same name, so that killed starts leave one at most.
    draft = database.with_name(f"{_PREFIX}copy.partial")
    try:
        try:
            _copy(database, draft)
            kept = _twin_of(draft) or _keep(draft)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise CannotRun(
            f"The database was not upgraded, because no copy of it can be kept in {draft.parent}: "
            f"{getattr(error, 'strerror', None) or error}. "
            f"The copy needs {database.stat().st_size // 1_000_000 + 1:,} MB."
        ) from error
    print(f"Upgrading the database. It is kept as it was in {kept}", file=sys.stderr, flush=True)


def _copy(database: Path, draft: Path) -> None:
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)
    with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(draft)) as copy:
        copy.execute("PRAGMA journal_mode=OFF")
        source.backup(copy)


def _twin_of(draft: Path) -> Path | None:
    """An upgrade that fails changes nothing, so the next try finds its copy already there."""
    filecmp.clear_cache()
    copies = sorted(draft.parent.glob(f"{_PREFIX}*.sqlite3"))
    return next((copy for copy in copies if filecmp.cmp(copy, draft, shallow=False)), None)


def _keep(draft: Path) -> Path:
    stem = f"{_PREFIX}to-{this_release()}-on-{timezone.localdate()}"
    paths = (draft.with_name(f"{stem}{f'-{n}' if n > 1 else ''}.sqlite3") for n in count(1))
    path = next(path for path in paths if not path.exists())
    publish(draft, path)
    return path
