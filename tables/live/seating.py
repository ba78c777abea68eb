"""Who may take a spot, and how it is lost."""

from collections import Counter
from datetime import datetime, timedelta
from enum import StrEnum, auto

from tables.blackjack.rules import SPOTS
from tables.models import Seat

from . import refusals
from .played import Played
from .refusals import RefusalError
from .state import TableState

IDLE_ROUNDS = 3
RESTING_ROUNDS = 10
# Where everyone has walked away no round is dealt, so rounds alone would never free the spots.
IDLE_MINUTES = 15
_MOST_REASONS_KEPT = 20
_CENTRE_OUTWARDS = sorted(SPOTS, key=lambda spot: abs(spot - SPOTS[len(SPOTS) // 2]))


class Unseated(StrEnum):
    IDLE = auto()
    AWAY = auto()
    FOR_A_NEWCOMER = auto()


def take(state: TableState, user_id: int, wanted: int | None, now: datetime) -> None:
    # A spot whose player left in mid-round stays theirs until the hand is over.
    owners = state.owners
    free = [
        spot
        for spot in _CENTRE_OUTWARDS
        if spot not in state.seats and owners.get(spot, user_id) == user_id
    ]
    if wanted is None and not free:
        raise RefusalError(refusals.TABLE_FULL)
    if wanted is not None and wanted not in free:
        raise RefusalError(refusals.SPOT_TAKEN)
    if state.table.host_id is None and len(free) == 1 and state.spots_of(user_id):
        raise RefusalError(refusals.LAST_SPOT)
    spot = wanted or free[0]
    state.seats[spot] = Seat.objects.create(
        table=state.table, spot=spot, user_id=user_id, taken_at=now, used_at=now
    )


def set_resting(state: TableState, user_id: int, now: datetime, *, is_resting: bool) -> None:
    """Also notes that the player is there, and has seen why they lost any spot."""
    state.table.unseated.pop(str(user_id), None)
    for spot in state.spots_of(user_id):
        seat = state.seats[spot]
        seat.is_resting, seat.used_at = is_resting, now
        seat.save(update_fields=["is_resting", "used_at"])


def _allowance(seat: Seat) -> int:
    return RESTING_ROUNDS if seat.is_resting else IDLE_ROUNDS


def rounds_left(state: TableState) -> dict[int, int]:
    """For each seated player, how many rounds without a bet would cost their last spot."""
    left: dict[int, int] = {}
    owners = state.owners
    for spot, seat in state.seats.items():
        missed = 0 if spot in owners else seat.rounds_missed
        left[seat.user_id] = max(left.get(seat.user_id, 1), _allowance(seat) - missed)
    return left


def after_round(state: TableState, played: Played) -> None:
    """Between rounds, so that no bet is on a spot that goes, or being built for it."""
    owners = played.owners
    for spot, seat in list(state.seats.items()):
        if spot not in owners and seat.taken_at > played.dealt_at:
            continue
        missed = 0 if spot in owners else seat.rounds_missed + 1
        if missed >= _allowance(seat):
            _unseat(state, spot, Unseated.IDLE)
        elif missed != seat.rounds_missed:
            seat.rounds_missed = missed
            seat.save(update_fields=["rounds_missed"])
    _keep_a_spot_free(state)


def _keep_a_spot_free(state: TableState) -> None:
    if state.table.host_id is not None or len(state.seats) < len(SPOTS):
        return
    ((user_id, held),) = Counter(seat.user_id for seat in state.seats.values()).most_common(1)
    if held > 1:
        newest = max(state.spots_of(user_id), key=lambda spot: state.seats[spot].taken_at)
        _unseat(state, newest, Unseated.FOR_A_NEWCOMER)


def away_since(now: datetime) -> datetime:
    return now - timedelta(minutes=IDLE_MINUTES)


def release_the_absent(state: TableState, now: datetime) -> bool:
    """Whether any spot was freed."""
    playing = set(state.owners.values())
    absent = [
        spot
        for spot, seat in state.seats.items()
        if seat.used_at <= away_since(now) and seat.user_id not in playing
    ]
    for spot in absent:
        _unseat(state, spot, Unseated.AWAY)
    return bool(absent)


def _unseat(state: TableState, spot: int, reason: Unseated) -> None:
    reasons = {**state.table.unseated, str(state.seats[spot].user_id): reason}
    state.table.unseated = dict(list(reasons.items())[-_MOST_REASONS_KEPT:])
    state.unseat(spot)
