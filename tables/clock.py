"""The clock: a deadline column, swept by every server process and checked under the lock."""

import asyncio
import logging
from datetime import timedelta

from channels.db import database_sync_to_async
from django.utils import timezone

from tables.blackjack.steps import CLOSE_BETS
from tables.live.game import playing
from tables.live.inputs import BY_CLOCK
from tables.models import Table
from tables.storage import writing

SWEEP_SECONDS = 0.5
RETRY = timedelta(seconds=30)

log = logging.getLogger(__name__)


class _NotDueError(Exception):
    """A move, or another process's clock, got to the table first."""


def time_out(table_id: int) -> None:
    """If the deadline has passed, close the bets, or answer for everyone who is being asked."""
    try:
        with playing(table_id) as game:
            deadline = game.table.deadline
            if game.played is None or deadline is None or deadline > game.now:
                raise _NotDueError
            if game.is_betting:
                game.record(CLOSE_BETS, BY_CLOCK)
            else:
                for choice in game.played.round.choices:
                    game.record(choice.default, BY_CLOCK)
    except _NotDueError:
        pass


def sweep() -> None:
    overdue = Table.objects.filter(deadline__lte=timezone.now()).order_by("deadline")
    for table_id in overdue.values_list("pk", flat=True):
        try:
            time_out(table_id)
        except Exception:
            log.exception("The clock could not advance table %s", table_id)
            with writing():
                overdue.filter(pk=table_id).update(deadline=timezone.now() + RETRY)


def resume() -> None:
    """Time during which the server was down is nobody's fault: start every running clock anew."""
    now = timezone.now()
    with writing():
        for table in Table.objects.select_for_update().filter(deadline__isnull=False):
            fresh = now + timedelta(seconds=max(table.bet_seconds, table.turn_seconds))
            Table.objects.filter(pk=table.pk, deadline__lt=fresh).update(deadline=fresh)


async def run() -> None:
    work = resume
    while True:
        try:
            await database_sync_to_async(work, thread_sensitive=False)()
            work = sweep
        except Exception:
            log.exception("The clock could not read the tables")
        await asyncio.sleep(SWEEP_SECONDS)
