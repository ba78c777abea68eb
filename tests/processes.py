"""Real Cutcard processes, for the tests that need one."""

import atexit
import os
import re
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CUTCARD = [sys.executable, "-m", "casino"]
MANAGE = [sys.executable, "manage.py"]
SERVE = [*CUTCARD, "serve", "--port", "0"]
# Only so that a process that hangs ends its test.
PATIENCE = 120
# As `env`, this keeps a process on SQLite and the in-memory layer whatever the run uses.
ON_SQLITE = {"DATABASE_URL": "", "REDIS_URL": ""}


def environment(data, env=None):
    """In a run on PostgreSQL each data folder has a database of its own, unless `env` names one."""
    unwanted = ("DJANGO_SETTINGS_MODULE", "PYTHONPATH", "PYTHONUNBUFFERED")
    kept = {name: value for name, value in os.environ.items() if name not in unwanted}
    own = {"CUTCARD_DATA": str(data)} | (env or {})
    if kept.get("DATABASE_URL") and "DATABASE_URL" not in own:
        own["DATABASE_URL"] = _database_of(Path(data).absolute(), kept["DATABASE_URL"])
    return kept | own


@cache
def _database_of(data, server_url):
    # Imported late, because the drivers are slow to load.
    from tests import services

    url = services.new_database(server_url)
    atexit.register(services.drop_database, server_url, url)
    return url


def run(command, data, env=None):
    return subprocess.run(
        command,
        cwd=ROOT,
        env=environment(data, env),
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )


@dataclass
class Running:
    process: subprocess.Popen
    banner: str

    @property
    def url(self):
        return re.search(r"http://[^/\s]+", self.banner)[0]

    def stop(self, how=signal.SIGINT):
        """Return the exit status, and all that was printed after the banner."""
        os.killpg(self.process.pid, how)
        output = self.process.stdout.read()
        return self.process.wait(), output


@contextmanager
def serving(command, data, ready="Ctrl-C", cwd=ROOT, env=None):
    """Start a server, and wait for the line of its banner that holds `ready`."""
    with subprocess.Popen(
        command,
        cwd=cwd,
        env=environment(data, env),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        # A group of its own, which takes in the autoreloader's child.
        process_group=0,
    ) as process:

        def kill():
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)

        watchdog = threading.Timer(PATIENCE, kill)
        watchdog.start()
        try:
            banner = ""
            while ready not in banner:
                line = process.stdout.readline()
                assert line, f"The server ended before it was ready:\n{banner}"
                banner += line
            yield Running(process, banner)
        finally:
            watchdog.cancel()
            kill()


def process_id(*_):
    """Work for the analysis process, which cannot import a test that needs Django."""
    return os.getpid()
