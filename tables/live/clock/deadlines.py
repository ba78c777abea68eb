"""How long a table waits, and for whom."""

from datetime import datetime, timedelta

from tables.blackjack.moves import ActionChoice

from ..automatic_steps import yet_to_bet
from ..pace import time_to_show
from ..played import Played
from ..state import TableState, asks_only_backers, for_backers


def when_shown(played: Played, now: datetime) -> datetime:
    return now + time_to_show(played.round.log[played.latest_from :])


def next_deadline(state: TableState, before: Played | None, now: datetime) -> datetime | None:
    """After a change to the table, whose round was `before` until then."""
    played, deadline, seconds = state.played, state.table.deadline, state.clock_seconds

    def after(start: datetime, length: int) -> datetime:
        return max(start, now) + timedelta(seconds=length)

    if played is None or not played.owners:
        return None
    if state.awaits_dealer:
        return deadline if deadline and played is before else after(now, seconds)
    if played.is_betting:
        deadline = deadline or after(state.table.shown_at, seconds)
        seated = {seat.user_id for seat in state.seats.values()}
        if state.backers and not seated & yet_to_bet(state):
            return min(deadline, after(state.table.shown_at, for_backers(seconds)))
        return deadline
    if played is not before and not _is_same_question(before, played):
        return after(when_shown(played, now), seconds)
    if deadline and asks_only_backers(played) and not asks_only_backers(before):
        asked_at = deadline - timedelta(seconds=state.turn_seconds)
        return min(deadline, after(asked_at, seconds))
    return deadline


def _is_same_question(before: Played | None, after: Played) -> bool:
    """One player's answer gives the others no more time."""
    if before is None or not before.round.choices or before.round.stage is not after.round.stage:
        return False
    return not any(isinstance(each.round.choices[0], ActionChoice) for each in (before, after))
