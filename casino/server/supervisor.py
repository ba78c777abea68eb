"""Keeps several workers running on one listening socket. Each is `cutcard serve` run again.

uvicorn's own workers run only its stock server, which cannot cut off a stalled viewer, and they
stay behind with the port when their supervisor is killed.
"""

import json
import logging
import logging.config
import os
import select
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress

from casino.environment import log_level, time_zone
from casino.server import logs
from casino.server.stopping import KILL_SECONDS

TICK_SECONDS = 0.2
LONGEST_DELAY = 30
_ORDERS = "_CUTCARD_WORKER"

logger = logging.getLogger("casino.server")


class Orders:
    """A worker's side. Its standard input is a line to the supervisor."""

    def __init__(self, given: str) -> None:
        # Until there is a server to stop gracefully, Ctrl-C is the supervisor's to answer.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
        logs.Formatter.worker, descriptor, self.is_first = json.loads(given)
        self.listener, self._line = socket.socket(fileno=descriptor), socket.socket(fileno=0)
        threading.Thread(target=self._stop_when_dropped, daemon=True).start()

    def report(self, banner: str) -> None:
        with suppress(OSError):
            self._line.sendall(json.dumps(banner).encode() + b"\n")

    def _stop_when_dropped(self) -> None:
        """The supervisor's end closes when it wants a stop, and also when it is killed."""
        with suppress(OSError):
            self._line.recv(1)
        os.kill(os.getpid(), signal.SIGTERM)
        # A supervisor that is gone cannot do this for a worker that is stuck.
        time.sleep(KILL_SECONDS)
        os._exit(1)


def orders_as_worker() -> Orders | None:
    given = os.environ.pop(_ORDERS, "")
    return Orders(given) if given else None


class _Worker:
    def __init__(
        self, name: str, listener: socket.socket, is_first: bool = False, delay: float = 0
    ) -> None:
        """`delay` is how long its replacement waits, should this one fail to start."""
        self.name, self.delay = name, delay
        self.banner: str | None = None
        self.replace_at: float | None = None
        self.line, theirs = socket.socketpair()
        orders = json.dumps([name, listener.fileno(), is_first])
        # It inherits the block, so that Ctrl-C cannot interrupt its Python as that starts.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        with theirs:
            self.process = subprocess.Popen(
                # With -P it imports what this process does, whatever is in the current folder.
                [sys.executable, "-P", "-m", "casino", "serve"],
                env=os.environ | {_ORDERS: orders, "PYTHONPATH": os.pathsep.join(sys.path)},
                stdin=theirs.fileno(),
                pass_fds=[listener.fileno()],
            )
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
        self.workers: list[_Worker] = []
        self.should_stop = False

    def run(self, count: int) -> int:
        # As Django does in the workers, so that the log keeps to one time zone.
        os.environ["TZ"] = time_zone()
        time.tzset()
        logs.Formatter.worker = "supervisor"
        logging.config.dictConfig(logs.configuration(log_level()))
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
        self.workers.append(_Worker("worker-1", self.listener, is_first=True))
        if not self._all_come_up():
            return False
        for number in range(2, count + 1):
            self.workers.append(_Worker(f"worker-{number}", self.listener))
        return self._all_come_up()

    def _all_come_up(self) -> bool:
        while not all(worker.is_listening() for worker in self.workers):
            if not self._tick() or any(one.process.poll() is not None for one in self.workers):
                return False
        return True

    def _tended(self, worker: _Worker) -> _Worker:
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
        return _Worker(worker.name, self.listener, delay=delay)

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
