"""A small casino from each release, which every later release must go on opening.

Before a release, `python -m tests.releases.make` writes its folder. Those of earlier releases are
never changed. Their passwords and secret keys protect nothing.
"""

import gzip
import json
import shutil
from pathlib import Path

HOME = Path(__file__).parent
RELEASES = sorted(facts.parent for facts in HOME.glob("*/facts.json"))
BACKUP = "backup.jsonl.gz"


def facts_of(release):
    return json.loads((release / "facts.json").read_text())


def unpack(release, folder):
    """Make `folder` the data folder that the release left."""
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(release / "secret-key", folder)
    packed = (release / "cutcard.sqlite3.gz").read_bytes()
    (folder / "cutcard.sqlite3").write_bytes(gzip.decompress(packed))
    return folder
