"""Processes of low priority, for work that must not hold up a live table."""

import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from multiprocessing import get_context, parent_process
from typing import TypeVar

T = TypeVar("T")


def use_one_thread() -> None:
    """Call before NumPy is imported. Its threads only spin on matrices as small as ours."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"


def _end_with_parent() -> None:
    parent = parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)


def _prepare(niceness: int) -> None:
    use_one_thread()
    # Ctrl-C reaches the whole process group, and is the server's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_end_with_parent, daemon=True).start()


class Workers:
    """Each starts when there is work for it. All end once there has been none for a while."""

    def __init__(self, most: int, idle_seconds: float, niceness: int) -> None:
        self.most, self.idle_seconds, self.niceness = most, idle_seconds, niceness
        self._lock = threading.Lock()
        self._pool: ProcessPoolExecutor | None = None
        self._bedtime: threading.Timer | None = None

    def do(self, work: Callable[[], T], seconds: float | None = None) -> T:
        """Wait for a worker to do it, or raise TimeoutError. A worker that has died is replaced."""
        try:
            return self._wait_for(work, seconds)
        except BrokenProcessPool:
            return self._wait_for(work, seconds)

    def _wait_for(self, work: Callable[[], T], seconds: float | None) -> T:
        future = self._submit(work)
        try:
            return future.result(seconds)
        finally:
            future.cancel()

    def _submit(self, work: Callable[[], T]) -> Future[T]:
        with self._lock:
            if self._bedtime:
                self._bedtime.cancel()
            self._bedtime = threading.Timer(self.idle_seconds, self.dismiss)
            self._bedtime.daemon = True
            self._bedtime.start()
            if self._pool:
                try:
                    return self._pool.submit(work)
                except BrokenProcessPool:
                    self._pool.shutdown(wait=False)
            prepare = partial(_prepare, self.niceness)
            self._pool = ProcessPoolExecutor(self.most, get_context("spawn"), prepare)
            return self._pool.submit(work)

    def dismiss(self) -> None:
        """They finish what they have been given."""
        with self._lock:
            if self._pool:
                self._pool.shutdown(wait=False)
            self._pool = None
