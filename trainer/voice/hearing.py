"""The serving process's side: a short queue in front of the recogniser's own processes."""

import threading
from collections import Counter
from collections.abc import Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import cache, partial
from io import BytesIO
from pathlib import Path

from django.conf import settings

from tables.workers import Workers

from . import limits
from .answers import Answer
from .errors import BusyError
from .model import models_in
from .wordings import Wordings


class Queue:
    def __init__(self, room: int) -> None:
        self._room = room
        self._lock = threading.Lock()
        self._clips: Counter[int] = Counter()

    @contextmanager
    def place_for(self, user_id: int) -> Iterator[None]:
        with self._lock:
            if self._clips.total() >= self._room or self._clips[user_id] >= limits.CLIPS_PER_USER:
                raise BusyError
            self._clips[user_id] += 1
        try:
            yield
        finally:
            with self._lock:
                self._clips -= Counter([user_id])


@cache
def workers() -> Workers:
    return Workers(settings.VOICE_WORKERS, limits.IDLE_SECONDS, limits.NICENESS)


@cache
def queue() -> Queue:
    return Queue(settings.VOICE_WORKERS * limits.CLIPS_PER_WORKER)


def hear(user_id: int, clip: bytes, wordings: Wordings) -> Answer:
    """Waits for a worker. Raises any of `errors`."""
    work = partial(_hear_in_a_worker, settings.VOICE_MODEL, clip, wordings)
    with queue().place_for(user_id):
        try:
            return workers().do(work, limits.PATIENCE_SECONDS)
        except (TimeoutError, BrokenProcessPool) as error:
            raise BusyError from error


def _hear_in_a_worker(folder: Path, clip: bytes, wordings: Wordings) -> Answer:
    from .clips import read_clip
    from .recogniser import recogniser_for

    samples = read_clip(BytesIO(clip), limits.LONGEST_SECONDS)
    return recogniser_for(folder, models_in(folder)).hear(samples, wordings)
