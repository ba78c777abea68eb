"""A scratch casino on every core but the last, which is kept for the load generator."""

import os
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from tests import services
from tests.processes import ROOT

CORES = sorted(os.sched_getaffinity(0))
SERVER_CORES, LOAD_CORES = CORES[:-1] or CORES, CORES[-1:]
_THE_SHELLS = ("CUTCARD_", "DJANGO_", "DATABASE_URL", "REDIS_URL")


def stolen_seconds():
    """How long a virtual machine's cores have waited for its host, on average."""
    return psutil.cpu_times().steal / psutil.cpu_count()


@contextmanager
def on_the_servers_cores():
    """Processes that start inside inherit them."""
    os.sched_setaffinity(0, SERVER_CORES)
    try:
        yield
    finally:
        os.sched_setaffinity(0, LOAD_CORES)


@contextmanager
def scratch_casino(database):
    """The environment for its processes. The database syncs every commit, as a real one does."""
    environment = {k: v for k, v in os.environ.items() if not k.startswith(_THE_SHELLS)}
    with ExitStack() as stack:
        environment["CUTCARD_DATA"] = stack.enter_context(tempfile.TemporaryDirectory())
        # The limit is still checked on each move, but bots are quicker than people.
        environment["CUTCARD_MOVES_PER_SECOND"] = "1000"
        if database == "postgresql":
            with on_the_servers_cores():
                postgres = stack.enter_context(services.postgres(is_durable=True))
                environment["REDIS_URL"] = stack.enter_context(services.redis_server()).url
            environment["DATABASE_URL"] = postgres.new_database()
        yield environment


@dataclass
class Server:
    url: str
    process: psutil.Process

    def _family(self):
        return [self.process, *self.process.children(recursive=True)]

    def cpu_seconds(self):
        return sum(sum(process.cpu_times()[:2]) for process in self._family())

    def megabytes(self):
        """Resident, with every child process. Pages that they share count once for each."""
        return sum(process.memory_info().rss for process in self._family()) / 1e6


@contextmanager
def running(environment, workers=1):
    """Anything that the server logs as a warning or worse spoils the run."""
    command = [sys.executable, "-m", "tests.benchmarks.plain_server", "--port", "0"]
    command += ["--workers", str(workers)] if workers > 1 else []
    log = Path(environment["CUTCARD_DATA"], "log")
    with on_the_servers_cores(), log.open("w") as errors:
        process = subprocess.Popen(
            command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, stderr=errors, text=True
        )
    try:
        if not (address := re.search(r"http://[^/\s]+", process.stdout.readline())):
            raise SystemExit(f"The server did not start:\n{log.read_text()}")
        yield Server(address[0], psutil.Process(process.pid))
    finally:
        process.send_signal(signal.SIGTERM)
        process.communicate()
        if re.search("WARNING|ERROR|Traceback", log.read_text()):
            raise SystemExit(f"The server complained:\n{log.read_text()}")
