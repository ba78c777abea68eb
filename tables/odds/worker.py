"""Analyses run in a process of their own, so that none can hold up a live table."""

import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from multiprocessing import get_context, parent_process
from typing import TypeVar

from tables.blackjack.rules import Rules

T = TypeVar("T")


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


@cache
def _pool() -> ProcessPoolExecutor:
    # One process, so that each analysis finds the dealer's odds that earlier ones worked out.
    return ProcessPoolExecutor(1, get_context("spawn"), _prepare)


def elsewhere(work: Callable[[Rules], T], rules: Rules) -> T:
    """Wait for the worker to do it. A worker that has died is replaced."""
    try:
        return _pool().submit(work, rules).result()
    except BrokenProcessPool:
        _pool.cache_clear()
        return _pool().submit(work, rules).result()
