"""A PostgreSQL and a Redis of the tests' own, on loopback, that can be stopped and started."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg
import redis

from tests.processes import PATIENCE


def program(name):
    """Debian keeps PostgreSQL's programs off the PATH. None if it is not installed."""
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return shutil.which(name) or (str(debian[-1]) if debian else None)


def are_installed():
    return bool(program("initdb") and program("redis-server"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Postgres:
    def __init__(self, folder, is_durable):
        self.folder, self.port = Path(folder), free_port()
        self.options = f"-c listen_addresses=127.0.0.1 -p {self.port} -k {folder} -N 300"
        self.options += "" if is_durable else " -c fsync=off"
        # PostgreSQL will not run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(folder, self.user)
        self._run("initdb", "-U", "cutcard", "--auth=trust", "-E", "UTF8", "--locale=C.UTF-8", "-N")

    def _run(self, name, *arguments):
        subprocess.run(
            [program(name), "-D", self.folder / "data", *arguments],
            user=self.user,
            cwd=self.folder,
            check=True,
            stdout=subprocess.DEVNULL,
            timeout=PATIENCE,
        )

    def start(self):
        self._run("pg_ctl", "start", "--wait", "-l", self.folder / "log", "-o", self.options)

    def stop(self, mode="fast"):
        """In the mode "immediate" it crashes, and recovers at the next start."""
        if (self.folder / "data" / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    @property
    def url(self):
        return f"postgresql://cutcard@127.0.0.1:{self.port}/postgres"

    def new_database(self):
        return new_database(self.url)


def new_database(url):
    """The URL of an empty database on the same server."""
    name = f"cutcard_{uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return urlsplit(url)._replace(path=f"/{name}").geturl()


def drop_database(server_url, url):
    """Drop what `new_database` made, unless its server has gone."""
    with (
        suppress(psycopg.OperationalError),
        psycopg.connect(server_url, autocommit=True) as connection,
    ):
        connection.execute(f"DROP DATABASE IF EXISTS {urlsplit(url).path[1:]} WITH (FORCE)")


class Redis:
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.process = None

    def start(self):
        command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port)]
        self.process = subprocess.Popen([*command, "--save", ""], stdout=subprocess.DEVNULL)
        give_up = time.monotonic() + PATIENCE
        while True:
            try:
                with redis.Redis.from_url(self.url, retry=None) as client:
                    return client.ping()
            except redis.ConnectionError:
                if self.process.poll() is not None or time.monotonic() > give_up:
                    raise
                time.sleep(0.02)

    def stop(self):
        self.process.terminate()
        self.process.wait()


@contextmanager
def _started(service):
    service.start()
    try:
        yield service
    finally:
        service.stop()


@contextmanager
def postgres(is_durable=False):
    with (
        tempfile.TemporaryDirectory(prefix="cutcard-postgres-") as folder,
        _started(Postgres(folder, is_durable)) as service,
    ):
        yield service


def redis_server():
    return _started(Redis())


def main(command):
    """Run a command with DATABASE_URL and REDIS_URL set to servers that last as long as it does."""
    if not are_installed():
        return "Install PostgreSQL and Redis first. On Debian: apt install postgresql redis-server"
    # So that the servers are stopped then too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with postgres() as database, redis_server() as layer:
        urls = {"DATABASE_URL": database.new_database(), "REDIS_URL": layer.url}
        with subprocess.Popen(command, env=os.environ | urls) as process:
            try:
                return process.wait()
            except KeyboardInterrupt:
                # Ctrl-C and `timeout` may signal more than once. Tidying up must get to its end.
                for ignored in (signal.SIGINT, signal.SIGTERM):
                    signal.signal(ignored, lambda *_: None)
                process.send_signal(signal.SIGINT)
                return process.wait() or 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
