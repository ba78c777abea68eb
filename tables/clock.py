"""The clock: a deadline column, swept by every server process and checked under the lock."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from channels.db import database_sync_to_async
from django.utils import timezone

from tables.blackjack.steps import CLOSE_BETS
from tables.live import seating
from tables.live.game import Game, playing
from tables.live.inputs import BY_CLOCK
from tables.models import Seat, Table
from tables.storage import writing

SWEEPS_A_MINUTE = 120
RETRY = timedelta(seconds=30)
RECONNECTING = timedelta(seconds=3)

log = logging.getLogger(__name__)
_swept_at: float | None = None


def seconds_since_sweep() -> float | None:
    """Since this process last read the deadlines. None before the first time."""
    return None if _swept_at is None else time.monotonic() - _swept_at


class _NotDueError(Exception):
    """A move, or another process's clock, got to the table first."""


def _change(table_id: int, change: Callable[[Game], bool]) -> bool:
    """Make a change that says whether it is still due. False if the table is at fault."""
    try:
        with suppress(_NotDueError), playing(table_id) as game:
            if not change(game):
                raise _NotDueError
    except Exception:
        log.exception("The clock could not advance table %s", table_id)
        return False
    return True


def _decide_for_the_late(game: Game) -> bool:
    deadline = game.table.deadline
    if game.played is None or deadline is None or deadline > game.now:
        return False
    if game.awaits_dealer:
        game.table.is_taken_over = True
    if game.is_betting:
        game.record(CLOSE_BETS, BY_CLOCK)
    else:
        for choice in game.played.round.choices:
            game.record(choice.default, BY_CLOCK)
    return True


def time_out(table_id: int) -> None:
    """Past the deadline: close the bets, answer for those being asked, or relieve the dealer."""
    if not _change(table_id, _decide_for_the_late):
        with writing():
            Table.objects.filter(pk=table_id).update(deadline=timezone.now() + RETRY)


def sweep() -> None:
    global _swept_at
    overdue = Table.objects.filter(deadline__lte=timezone.now()).order_by("deadline")
    for table_id in overdue.values_list("pk", flat=True):
        time_out(table_id)
    _swept_at = time.monotonic()


def free_abandoned_spots() -> None:
    abandoned = Seat.objects.filter(used_at__lte=seating.away_since(timezone.now()))
    for table_id in set(abandoned.values_list("table_id", flat=True)):
        _change(table_id, lambda game: seating.release_the_absent(game, game.now))


def _restart(game: Game) -> bool:
    game.restart_clock(game.now + RECONNECTING)
    return True


def resume() -> None:
    """Time during which the server was down is nobody's fault: start every running clock anew."""
    for table_id in Table.objects.filter(deadline__isnull=False).values_list("pk", flat=True):
        _change(table_id, _restart)


async def run() -> None:
    await _do(resume)
    while True:
        await _do(free_abandoned_spots)
        for _ in range(SWEEPS_A_MINUTE):
            await asyncio.sleep(60 / SWEEPS_A_MINUTE)
            await _do(sweep)


async def _do(work: Callable[[], None]) -> None:
    try:
        await database_sync_to_async(work, thread_sensitive=False)()
    except Exception:
        log.exception("The clock could not read the tables")
