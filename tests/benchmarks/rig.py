"""A scratch casino on every core but the last, which is kept for the load generator."""

import os
import re
import signal
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
import psycopg

from tests import services
from tests.benchmarks.checkouts import HERE

CORES = sorted(os.sched_getaffinity(0))
SERVER_CORES, LOAD_CORES = CORES[:-1] or CORES, CORES[-1:]
_THE_SHELLS = ("CUTCARD_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "PYTHONPATH")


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


def _postmaster(url):
    with psycopg.connect(url) as connection:
        (folder,) = connection.execute("SHOW data_directory").fetchone()
    return psutil.Process(int(Path(folder, "postmaster.pid").read_text().split()[0]))


def _family(process):
    return [process, *process.children(recursive=True)]


def _cpu_seconds_of(parent):
    """A child that ends hands its time to its parent, so the count is then taken again."""
    while True:
        try:
            ended = parent.cpu_times().children_user
            seconds = sum(sum(process.cpu_times()[:4]) for process in _family(parent))
        except psutil.NoSuchProcess:
            if not parent.is_running():
                raise
        else:
            if parent.cpu_times().children_user == ended:
                return seconds


@dataclass
class Server:
    url: str
    process: psutil.Process
    postmaster: psutil.Process | None

    def cpu_seconds(self):
        """With every child process, and with PostgreSQL if that is the database."""
        return sum(_cpu_seconds_of(parent) for parent in (self.process, self.postmaster) if parent)

    def megabytes(self):
        """Resident, with every child process. Pages that they share count once for each."""
        return sum(process.memory_info().rss for process in _family(self.process)) / 1e6


@contextmanager
def running(environment, workers=1, checkout=HERE):
    """Anything that the server logs as a warning or worse spoils the run."""
    command = [checkout.python, "-m", "casino", "serve", "--port", "0"]
    command += ["--workers", str(workers)] if workers > 1 else []
    log = Path(environment["CUTCARD_DATA"], "log")
    with on_the_servers_cores(), log.open("w") as errors:
        process = subprocess.Popen(
            command,
            cwd=checkout.root,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
        )
    try:
        if not (address := re.search(r"http://[^/\s]+", process.stdout.readline())):
            raise SystemExit(f"The server did not start:\n{log.read_text()}")
        url = environment.get("DATABASE_URL")
        yield Server(address[0], psutil.Process(process.pid), _postmaster(url) if url else None)
    finally:
        process.send_signal(signal.SIGTERM)
        process.communicate()
        if re.search("WARNING|ERROR|Traceback", log.read_text()):
            raise SystemExit(f"The server complained:\n{log.read_text()}")
