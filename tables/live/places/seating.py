"""Who may take a spot, and how it is lost."""

from collections import Counter
from datetime import datetime

from tables.blackjack.errors import IllegalError, Problem
from tables.models import Backer, Seat

from .. import refusals
from ..played import Played
from ..refusals import RefusalError
from ..state import TableState
from . import unseated
from .unseated import IDLE_ROUNDS, Unseated, away_since

RESTING_ROUNDS = 10


def _centre_outwards(state: TableState) -> list[int]:
    spots = state.house.rules.spot_numbers
    return sorted(spots, key=lambda spot: abs(spot - spots[len(spots) // 2]))


def take(state: TableState, user_id: int, wanted: int | None, now: datetime) -> None:
    # A spot whose player left in mid-round stays theirs until the hand is over.
    owners = state.owners
    free = [
        spot
        for spot in _centre_outwards(state)
        if spot not in state.seats and owners.get(spot, user_id) == user_id
    ]
    if wanted is None and not free:
        raise RefusalError(refusals.TABLE_FULL)
    if wanted is not None and wanted not in state.house.rules.spot_numbers:
        raise IllegalError(Problem.NO_SUCH_SPOT, spot=wanted)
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
    unseated.forget(state.table, user_id)
    for backer in state.places_of(user_id).values():
        backer.used_at = now
        backer.save(update_fields=["used_at"])
    for spot in state.spots_of(user_id):
        seat = state.seats[spot]
        seat.is_resting, seat.used_at = is_resting, now
        seat.save(update_fields=["is_resting", "used_at"])


def _allowance(seat: Seat) -> int:
    return RESTING_ROUNDS if seat.is_resting else IDLE_ROUNDS


def rounds_left(state: TableState) -> dict[int, int]:
    """For each player, how many rounds without a bet would cost their last spot."""
    left: dict[int, int] = {}
    owners = state.owners
    for spot, seat in state.seats.items():
        missed = 0 if spot in owners else seat.rounds_missed
        left[seat.user_id] = max(left.get(seat.user_id, 1), _allowance(seat) - missed)
    seated = set(left)
    for backer in state.backers:
        if backer.user_id not in seated:
            missed = 0 if backer.user_id in state.ready else backer.rounds_missed
            left[backer.user_id] = max(left.get(backer.user_id, 1), IDLE_ROUNDS - missed)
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


def fit_the_rules(state: TableState) -> None:
    """Whoever sits at a spot that new rules lack moves to a free one, with their backers."""
    spots = _centre_outwards(state)
    beyond = [seat for spot, seat in state.seats.items() if spot not in spots]
    # A player's first spot comes before anybody's second.
    seated = {seat.user_id for spot, seat in state.seats.items() if spot in spots}
    while beyond:
        seat = min(beyond, key=lambda each: (each.user_id in seated, each.taken_at))
        beyond.remove(seat)
        if free := [spot for spot in spots if spot not in state.seats]:
            _move(state, seat, free[0])
            seated.add(seat.user_id)
        else:
            _unseat(state, seat.spot, Unseated.FEWER_SPOTS)
    _keep_a_spot_free(state)


def _move(state: TableState, seat: Seat, spot: int) -> None:
    state.seats[spot] = state.seats.pop(seat.spot)
    backers = [backer for backer in state.backers if backer.spot == seat.spot]
    movers: list[Seat | Backer] = [seat, *backers]
    for mover in movers:
        mover.spot = spot
        mover.save(update_fields=["spot"])
        unseated.note(state.table, mover.user_id, Unseated.MOVED)


def _keep_a_spot_free(state: TableState) -> None:
    if state.table.host_id is not None or len(state.seats) < state.house.rules.spots:
        return
    ((user_id, held),) = Counter(seat.user_id for seat in state.seats.values()).most_common(1)
    if held > 1:
        newest = max(state.spots_of(user_id), key=lambda spot: state.seats[spot].taken_at)
        _unseat(state, newest, Unseated.FOR_A_NEWCOMER)


def release_the_absent(state: TableState, now: datetime) -> bool:
    """Whether any spot was freed."""
    playing = set(state.bettors.values())
    absent = [
        spot
        for spot, seat in state.seats.items()
        if seat.used_at <= away_since(now) and seat.user_id not in playing
    ]
    for spot in absent:
        _unseat(state, spot, Unseated.AWAY)
    return bool(absent)


def _unseat(state: TableState, spot: int, reason: Unseated) -> None:
    unseated.note(state.table, state.seats[spot].user_id, reason)
    state.unseat(spot)
