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


def note(table: Table, user_id: int, reason: Unseated) -> None:
    reasons = {**table.unseated, str(user_id): reason}
    table.unseated = dict(list(reasons.items())[-_MOST_KEPT:])


def forget(table: Table, user_id: int) -> None:
    table.unseated.pop(str(user_id), None)
