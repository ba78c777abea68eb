"""Keeps several workers running on one listening socket. It imports no Django, to stay small."""

import json
import logging
import logging.config
import os
import select
import signal
import socket
import subprocess
import sys
import time
from typing import NoReturn

from casino.environment import log_level, time_zone
from casino.server import logs
from casino.server.stopping import KILL_SECONDS

TICK_SECONDS = 0.2
LONGEST_DELAY = 30

logger = logging.getLogger("casino.server")


def become_supervisor(listener: socket.socket, count: int) -> NoReturn:
    """Replace this process, and so shed all that the other commands have imported."""
    # Refused here, where that is shown without a traceback.
    log_level(), time_zone()
    listener.set_inheritable(True)
    # With -P, they all import what this process does, whatever is in the current folder.
    os.environ["PYTHONPATH"] = os.pathsep.join(sys.path)
    os.execv(sys.executable, _python("casino.server.supervisor", listener.fileno(), count))


def _python(module: str, *arguments: object) -> list[str]:
    return [sys.executable, "-P", "-m", module, *map(str, arguments)]


class Worker:
    def __init__(self, name: str, listener: socket.socket, duty: str, delay: float = 0) -> None:
        """`delay` is how long its replacement waits, should this one fail to start."""
        self.name, self.delay = name, delay
        self.banner: str | None = None
        self.replace_at: float | None = None
        self.line, theirs = socket.socketpair()
        descriptors = listener.fileno(), theirs.fileno()
        # It inherits the block, so that Ctrl-C cannot interrupt its Python as that starts.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        with theirs:
            command = _python("casino.server.worker", name, *descriptors, duty)
            self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL, pass_fds=descriptors)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])

    def is_listening(self) -> bool:
        if self.banner is None and select.select([self.line], [], [], 0)[0]:
            with self.line.makefile("rb") as reader:
                if report := reader.readline():
                    self.banner = json.loads(report)
        return self.banner is not None


class Supervisor:
    def __init__(self, listener: socket.socket) -> None:
        self.listener = listener
        self.workers: list[Worker] = []
        self.should_stop = False

    def run(self, count: int) -> int:
        for number in signal.SIGINT, signal.SIGTERM:
            signal.signal(number, self._ask_to_stop)
        try:
            if not self._start(count):
                return 0 if self.should_stop else 1
            print(self.workers[0].banner, flush=True)
            logger.info("Started %d workers", count)
            while self._tick():
                self.workers = [self._tended(worker) for worker in self.workers]
        finally:
            self._stop()
        logger.info("Stopped")
        return 0

    def _ask_to_stop(self, *_: object) -> None:
        self.should_stop = True

    def _tick(self) -> bool:
        time.sleep(TICK_SECONDS)
        return not self.should_stop

    def _start(self, count: int) -> bool:
        # The first goes alone, so that a fault in the settings is reported once.
        self.workers.append(Worker("worker-1", self.listener, "prepare"))
        if not self._all_come_up():
            return False
        for number in range(2, count + 1):
            self.workers.append(Worker(f"worker-{number}", self.listener, "serve"))
        return self._all_come_up()

    def _all_come_up(self) -> bool:
        while not all(worker.is_listening() for worker in self.workers):
            if not self._tick() or any(one.process.poll() is not None for one in self.workers):
                return False
        return True

    def _tended(self, worker: Worker) -> Worker:
        """The worker, or its replacement."""
        status = worker.process.poll()
        if status is None or self.should_stop:
            return worker
        if worker.replace_at is None:
            if worker.is_listening():
                worker.delay = 0
            worker.line.close()
            worker.replace_at = time.monotonic() + worker.delay
            how = f"by signal {-status}" if status < 0 else f"with status {status}"
            logger.warning("%s ended %s, and will be replaced", worker.name, how)
        if time.monotonic() < worker.replace_at:
            return worker
        delay = min(2 * worker.delay + 1, LONGEST_DELAY)
        return Worker(worker.name, self.listener, "serve", delay)

    def _stop(self) -> None:
        # While any copy is open, new connections would queue instead of being refused.
        self.listener.close()
        for worker in self.workers:
            worker.line.close()
        give_up = time.monotonic() + KILL_SECONDS
        for worker in self.workers:
            try:
                worker.process.wait(max(0, give_up - time.monotonic()))
            except subprocess.TimeoutExpired:
                logger.warning("%s did not stop, and is killed", worker.name)
                worker.process.kill()
                worker.process.wait()


def main(listener_descriptor: str, count: str) -> int:
    # As Django does in the workers, so that the log keeps to one time zone.
    os.environ["TZ"] = time_zone()
    time.tzset()
    logs.Formatter.worker = "supervisor"
    logging.config.dictConfig(logs.configuration(log_level()))
    return Supervisor(socket.socket(fileno=int(listener_descriptor))).run(int(count))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
