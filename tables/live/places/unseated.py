"""Why the table took a spot, a place or a waiting bet from somebody. Kept until they next move."""

from datetime import datetime, timedelta
from enum import StrEnum, auto

from tables.models import Table

IDLE_ROUNDS = 3
# Where everyone has walked away no round is dealt, so rounds alone would never free the spots.
IDLE_MINUTES = 15
_MOST_KEPT = 40


class Unseated(StrEnum):
    IDLE = auto()
    AWAY = auto()
    FOR_A_NEWCOMER = auto()
    MOVED = auto()
    FEWER_SPOTS = auto()
    # These are a backer's.
    IDLE_BEHIND = auto()
    FEWER_PLACES = auto()
    OWNER_LEFT = auto()
    OWNER_TOOK_BACK = auto()
    OWNER_DID_NOT_BET = auto()
    SHORT_OF_CHIPS = auto()
    RULES_CHANGED = auto()


def away_since(now: datetime) -> datetime:
    return now - timedelta(minutes=IDLE_MINUTES)


def reasons_in(noted: str) -> dict[int | None, Unseated]:
    """One user's, by the spot that they stood behind, if any. Noted as "idle owner_left:4"."""
    parts = (each.partition(":") for each in noted.split())
    return {int(spot) if spot else None: Unseated(reason) for reason, _colon, spot in parts}


def note(table: Table, user_id: int, reason: Unseated, behind: int | None = None) -> None:
    _keep(table, user_id, _reasons_of(table, user_id) | {behind: reason})


def forget(table: Table, user_id: int) -> None:
    table.unseated.pop(str(user_id), None)


def forget_behind(table: Table, user_id: int, spot: int) -> None:
    reasons = _reasons_of(table, user_id)
    if reasons.pop(spot, None):
        _keep(table, user_id, reasons)


def _reasons_of(table: Table, user_id: int) -> dict[int | None, Unseated]:
    return reasons_in(table.unseated.get(str(user_id), ""))


def _keep(table: Table, user_id: int, reasons: dict[int | None, Unseated]) -> None:
    forget(table, user_id)
    if noted := " ".join(f"{why}:{spot}" if spot else why for spot, why in reasons.items()):
        everyones = {**table.unseated, str(user_id): noted}
        table.unseated = dict(list(everyones.items())[-_MOST_KEPT:])
