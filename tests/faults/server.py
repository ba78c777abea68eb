"""One `cutcard serve`, which can be killed, stopped and started again."""

import os
import re
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil

from tests.faults.waiting import until
from tests.processes import CUTCARD, ROOT


class Server:
    """`url` is None while it is down. Each life takes a new port, which nobody else can hold."""

    def __init__(self, environment, folder, workers):
        self.environment, self.workers = environment, workers
        self.banner, self.log = Path(folder, "banner"), Path(folder, "log")
        self.process = self.url = None

    def launch(self):
        with self.banner.open("w") as banner, self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*CUTCARD, "serve", "--port", "0", "--workers", str(self.workers)],
                cwd=ROOT,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=banner,
                stderr=log,
                process_group=0,
            )

    def is_listening(self):
        if self.process.poll() is not None:
            raise RuntimeError(f"The server ended by itself:\n{self.log.read_text()[-4000:]}")
        if found := re.search(r"(http://[^/\s]+)/", self.banner.read_text()):
            self.url = found[1]
        return bool(found)

    async def start(self):
        self.launch()
        await until(self.is_listening, "the server listened")

    def kill(self):
        """Every process of it, at once."""
        self.url = None
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    async def kill_supervisor(self):
        """Its workers must not stay behind, holding the port."""
        orphans = self.worker_processes()
        self.process.kill()
        await self._ended(orphans)

    async def stop(self):
        """SIGTERM to the first process only, as a service manager sends it. Its exit status."""
        workers = self.worker_processes()
        self.process.terminate()
        return await self._ended(workers)

    async def _ended(self, workers):
        await until(lambda: self.process.poll() is not None, "the server ended")
        await until(lambda: not any(map(_is_alive, workers)), "its workers ended")
        status, self.process, self.url = self.process.returncode, None, None
        return status

    def worker_processes(self):
        first = psutil.Process(self.process.pid)
        return [first] if self.workers == 1 else list(filter(_is_alive, first.children()))

    def is_at_full_strength(self):
        started = re.findall(r"\[(\d+)\] casino.server: Started, on port", self.log.read_text())
        return sum(str(worker.pid) in started for worker in self.worker_processes()) == self.workers

    def bytes_resident(self):
        return sum(worker.memory_info().rss for worker in self.worker_processes())

    def events(self):
        """The log, with each traceback joined to its event."""
        return re.split(r"\n(?=\S)", self.log.read_text()) if self.log.exists() else []


def _is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
