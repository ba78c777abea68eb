"""Analyses run in a process of their own, so that none can hold up a live table."""

import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context, parent_process
from typing import TypeVar

from tables.blackjack.rules import Rules

T = TypeVar("T")

# Rules seldom change, and the process holds 75 MB.
IDLE_SECONDS = 120


def use_one_thread() -> None:
    """Call before NumPy is imported. Its threads only spin on matrices as small as ours."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"


def _end_with_parent() -> None:
    parent = parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)


def _prepare() -> None:
    use_one_thread()
    # Ctrl-C reaches the whole process group, and is the server's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_end_with_parent, daemon=True).start()


class _Worker:
    """One process, so that each analysis finds the dealer's odds that earlier ones worked out."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pool: ProcessPoolExecutor | None = None
        self._bedtime: threading.Timer | None = None

    def submit(self, work: Callable[[Rules], T], rules: Rules) -> Future[T]:
        with self._lock:
            self._pool = self._pool or ProcessPoolExecutor(1, get_context("spawn"), _prepare)
            if self._bedtime:
                self._bedtime.cancel()
            self._bedtime = threading.Timer(IDLE_SECONDS, self.dismiss)
            self._bedtime.daemon = True
            self._bedtime.start()
            return self._pool.submit(work, rules)

    def dismiss(self) -> None:
        """It finishes what it has been given."""
        with self._lock:
            if self._pool:
                self._pool.shutdown(wait=False)
            self._pool = None


_worker = _Worker()


def elsewhere(work: Callable[[Rules], T], rules: Rules) -> T:
    """Wait for the worker to do it. A worker that has died is replaced."""
    try:
        return _worker.submit(work, rules).result()
    except BrokenProcessPool:
        _worker.dismiss()
        return _worker.submit(work, rules).result()
