"""A scratch casino: its settings, its database and its servers."""

import os
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from tests.bots.cast import seat_players
from tests.faults.database import Database
from tests.faults.server import Server
from tests.migrated import start_migrated
from tests.processes import CUTCARD, ROOT

CLOCK_SECONDS = 1
_THE_SHELLS = ("CUTCARD_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "PYTHONPATH")


class Casino:
    def __init__(self, folder, database_url, redis_url):
        self.folder = folder
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith(_THE_SHELLS)}
        self.environment |= {
            "CUTCARD_DATA": str(folder / "data"),
            "CUTCARD_SECRET_KEY": "one key for every server of this scratch casino, 0123456789",
            # Bots are quicker than people.
            "CUTCARD_MOVES_PER_SECOND": "1000",
            "DATABASE_URL": database_url,
            "REDIS_URL": redis_url,
        }
        self.database = Database(self.environment)
        self.is_shared = bool(database_url and redis_url)
        self.servers = []

    def add_server(self, workers=1):
        """On PostgreSQL it has a data folder of its own, as on another machine."""
        folder = self.folder / f"server-{len(self.servers) + 1}"
        folder.mkdir()
        own = {"CUTCARD_DATA": str(folder / "data")} if self.database.url else {}
        self.servers.append(Server(self.environment | own, folder, workers))
        return self.servers[-1]

    def seat(self, tables, seats=2, backed=0):
        """Each table's members. Its first also plays at the next table, from the same wallet."""
        # Not sooner: a server that is to be killed as it migrates starts before anyone is seated.
        if not (self.database.url or self.database.file.exists()):
            start_migrated(self.database.file.parent)
        own = seat_players(self.environment, tables, seats, CLOCK_SECONDS, backed=backed)
        if tables == 1:
            return own
        return [
            [*members, replace(own[index - 1][0], table_id=members[0].table_id)]
            for index, members in enumerate(own)
        ]

    def audit(self):
        return subprocess.run(
            [*CUTCARD, "audit"],
            cwd=ROOT,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=600,
        )

    def events(self):
        return [event for server in self.servers for event in server.events()]


@contextmanager
def scratch_casino(database_url="", redis_url="", keep_in=None):
    """No server outlives it. Its files go too, unless there is a folder to keep them in."""
    with ExitStack() as stack:
        folder = keep_in or stack.enter_context(tempfile.TemporaryDirectory(prefix="cutcard-"))
        casino = Casino(Path(folder).absolute(), database_url, redis_url)
        try:
            yield casino
        finally:
            for server in casino.servers:
                server.kill()
