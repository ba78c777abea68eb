"""Write this release's folder. Usage: python -m tests.releases.make"""

import gzip
import json
import os
import shutil
import tempfile
from pathlib import Path

from casino import cli
from casino.backups.releases import this_release
from casino.commands import setup_django
from tests.releases import BACKUP, HOME


def main():
    folder = HOME / this_release()
    if folder.exists():
        raise SystemExit(f"{folder} exists, and a release's data never changes. Raise the version.")
    with tempfile.TemporaryDirectory() as scratch:
        data, made = Path(scratch, "data"), Path(scratch, "made")
        made.mkdir()
        for name in list(os.environ):
            if name.startswith("CUTCARD_") or name in ("DATABASE_URL", "REDIS_URL"):
                del os.environ[name]
        os.environ |= {"CUTCARD_DATA": str(data), "CUTCARD_MOVES_PER_SECOND": "1000"}
        setup_django()
        from django.db import connection

        from casino.server.database import prepare_database
        from tests.releases import school, visit

        prepare_database()
        facts = school.build()
        assert cli.main(["backup", str(made / BACKUP)]) == 0
        connection.cursor().execute("VACUUM INTO %s", [str(Path(scratch, "copy"))])
        packed = gzip.compress(Path(scratch, "copy").read_bytes(), mtime=0)
        (made / "cutcard.sqlite3.gz").write_bytes(packed)
        shutil.copy(data / "secret-key", made)
        # What this release pays is what later ones must pay.
        facts["balances_before"] = visit.balances()
        visit.finish_rounds(facts)
        facts["balances_after"] = visit.balances()
        connection.close()
        (made / "facts.json").write_text(json.dumps(facts, indent=2) + "\n")
        shutil.copytree(made, folder)
    print(f"Wrote {folder}")


if __name__ == "__main__":
    main()
