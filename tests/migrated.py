"""An empty SQLite database. Migrating takes seconds, so it is done once for each set of them."""

import hashlib
import shutil
import tempfile
from pathlib import Path

import django
from filelock import FileLock

from tests.processes import MANAGE, ON_SQLITE, ROOT, run

KEPT_IN = ROOT / ".pytest_cache" / "migrated"


def _fingerprint():
    sources = [
        path.read_bytes()
        for package in ("casino", "tables", "trainer")
        for path in sorted((ROOT / package).glob("**/migrations/*.py"))
    ]
    return hashlib.sha256(b"".join([django.__version__.encode(), *sources])).hexdigest()


def copy_migrated_database(destination):
    KEPT_IN.mkdir(parents=True, exist_ok=True)
    kept = KEPT_IN / f"{_fingerprint()}.sqlite3"
    with FileLock(KEPT_IN / "lock"):
        if not kept.exists():
            with tempfile.TemporaryDirectory(dir=KEPT_IN) as data:
                migrated = run([*MANAGE, "migrate"], data, ON_SQLITE)
                assert migrated.returncode == 0, migrated.stderr
                Path(data, "cutcard.sqlite3").rename(kept)
    shutil.copy(kept, destination)


def start_migrated(data):
    """A data folder whose first start has no migration to apply."""
    data.mkdir(parents=True, exist_ok=True)
    copy_migrated_database(data / "cutcard.sqlite3")
    return data
