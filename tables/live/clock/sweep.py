"""The clock: a deadline column, swept by every server process and checked under the lock."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from channels.db import database_sync_to_async
from django.db import connection
from django.utils import timezone

from tables.lib.storage import writing
from tables.live.clock import pulse
from tables.live.clock.pulse import Findings, Watch
from tables.live.game import Game, playing
from tables.live.places import backing, seating
from tables.live.places.unseated import away_since
from tables.live.recovery import breakdown
from tables.live.recovery.damage import is_transient
from tables.models import Backer, Seat, Table

SWEEPS_A_MINUTE = 120
RETRY = timedelta(seconds=30)
RECONNECTING = timedelta(seconds=3)
# How many tables a process advances at once. Each takes a connection meanwhile.
TABLES_AT_ONCE = 3
# For a wallet that another transaction holds. The next sweep tries again.
LOCK_WAIT_MILLISECONDS = 500

log = logging.getLogger(__name__)
_swept_at: float | None = None


def seconds_since_sweep() -> float | None:
    """Since this process last read the deadlines. None before the first time."""
    return None if _swept_at is None else time.monotonic() - _swept_at


class _NotDueError(Exception):
    """A move, or another process's clock, got to the table first."""


def _claim(table_id: int, **conditions: object) -> bool:
    """Lock the table, unless somebody else has it or the conditions no longer hold."""
    free = Table.objects.select_for_update(skip_locked=True).filter(pk=table_id, **conditions)
    if not free.values_list("pk"):
        return False
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"SET LOCAL lock_timeout = {LOCK_WAIT_MILLISECONDS}")
    return True


def _change(table_id: int, change: Callable[[Game], bool], **conditions: object) -> bool:
    """Make a change that says whether it is still due. False if it failed at a table that stays.

    A transient error of the database is raised.
    """
    try:
        with suppress(_NotDueError), writing():
            if _claim(table_id, **conditions):
                with playing(table_id) as game:
                    if not change(game):
                        raise _NotDueError
        return True
    except Exception as error:
        if is_transient(error):
            raise
        trace = breakdown.trace_of(error)
    if breakdown.check(table_id):
        return True
    log.error("The clock could not advance table %s.\n%s", table_id, trace)
    return False


def _make_up_for_outage(game: Game, resumed_at: datetime | None) -> bool:
    """Whether the deadline was from before the outage, and has been set anew."""
    deadline = game.table.deadline
    if resumed_at is None or deadline is None:
        return False
    length = timedelta(seconds=game.clock_seconds)
    anew = resumed_at + RECONNECTING + length
    if deadline >= resumed_at + length or anew <= game.now:
        return False
    game.table.deadline = anew
    return True


def time_out(
    table_id: int, due_by: datetime | None = None, resumed_at: datetime | None = None
) -> None:
    """Past the deadline: close the bets, answer for those being asked, or relieve the dealer."""
    due_by = due_by or timezone.now()

    def decide(game: Game) -> bool:
        # The process that ended the outage may not have come to this table yet.
        if not _make_up_for_outage(game, resumed_at):
            game.decide_for_the_late()
        return True

    if not _change(table_id, decide, deadline__lte=due_by):
        with writing():
            if _claim(table_id, deadline__lte=due_by):
                Table.objects.filter(pk=table_id).update(deadline=timezone.now() + RETRY)


def free_abandoned_spots() -> None:
    since = away_since(timezone.now())
    abandoned = (model.objects.filter(used_at__lte=since) for model in (Seat, Backer))
    for table_id in {pk for rows in abandoned for pk in rows.values_list("table_id", flat=True)}:
        _change(table_id, _release_the_absent)


def _release_the_absent(game: Game) -> bool:
    return seating.release_the_absent(game, game.now) | backing.release_the_absent(game, game.now)


def _tidy() -> None:
    for table_id in breakdown.with_unreadable_rules():
        breakdown.check(table_id)
    free_abandoned_spots()


def resume(at: datetime | None = None) -> None:
    """After an outage, start every running clock anew, so that nobody loses time to it."""
    restart = partial(_make_up_for_outage, resumed_at=at or timezone.now())
    for table_id in Table.objects.filter(deadline__isnull=False).values_list("pk", flat=True):
        _change(table_id, restart)


class _Clock:
    """One thread looks at the deadlines and others do the work, so no table delays a sweep."""

    def __init__(self) -> None:
        self._watch = Watch()
        # It keeps its connection: opening one costs many times what a look does.
        self._lookout = ThreadPoolExecutor(1, "clock")
        self._threads = ThreadPoolExecutor(TABLES_AT_ONCE, "clock-work")
        self._busy: dict[str, asyncio.Task[None]] = {}
        self._failing: set[str] = set()
        self._is_blind = False

    async def sweep(self) -> None:
        global _swept_at
        try:
            found = await asyncio.get_running_loop().run_in_executor(self._lookout, self._look)
        except Exception as error:
            if not self._is_blind:
                reason = " ".join(str(error).split())
                trace = None if is_transient(error) else error
                log.error("The clock cannot read the tables: %s", reason, exc_info=trace)
            self._is_blind = True
            return
        if self._is_blind:
            log.warning("The clock can read the tables again.")
        self._is_blind = False
        _swept_at = time.monotonic()
        if found.is_after_outage:
            self.start("restart the clocks", partial(resume, found.at))
        for table_id in found.overdue:
            work = partial(time_out, table_id, found.at, self._watch.resumed_at)
            self.start(f"advance table {table_id}", work)

    def _look(self) -> Findings:
        try:
            return self._watch.look()
        except Exception:
            _disconnect()
            raise

    def start(self, job: str, work: Callable[[], None]) -> None:
        if job not in self._busy and not self._is_blind:
            self._busy[job] = asyncio.create_task(self._do(job, work))

    async def _do(self, job: str, work: Callable[[], None]) -> None:
        try:
            await database_sync_to_async(work, thread_sensitive=False, executor=self._threads)()
            self._failing.discard(job)
        except Exception as error:
            if job not in self._failing and not self._is_blind:
                if is_transient(error):
                    reason = " ".join(str(error).split())
                    log.warning("The clock must wait to %s: %s", job, reason)
                else:
                    log.exception("The clock could not %s", job)
            self._failing.add(job)
        finally:
            del self._busy[job]

    def stop(self) -> None:
        """A step that has begun is finished by its thread."""
        for task in self._busy.values():
            task.cancel()
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._lookout.submit(_disconnect)
        self._lookout.shutdown(wait=False)


def _disconnect() -> None:
    connection.close()


async def run() -> None:
    clock = _Clock()
    try:
        await clock.sweep()
        while True:
            clock.start("start the pulse", pulse.begin)
            clock.start("tidy the tables", _tidy)
            for _ in range(SWEEPS_A_MINUTE):
                await asyncio.sleep(60 / SWEEPS_A_MINUTE)
                await clock.sweep()
    finally:
        clock.stop()
