"""What the clock decided for whom. It is kept until they next move, since they may be offline."""

from typing import NamedTuple, Self

from tables.blackjack.moves import Act, Action, Answer, Follow
from tables.models import Table

_MOST_KEPT = 50


class TimedOut(NamedTuple):
    """`instead` is a hit or a backer's answer. With neither that nor a stand, it was an offer."""

    round_number: int
    has_stood: bool
    instead: str = ""

    @classmethod
    def of(cls, round_number: int, move: Act | Answer | Follow) -> Self:
        match move:
            case Act(action=Action.HIT):
                return cls(round_number, False, move.action)
            case Follow():
                return cls(round_number, False, move.answer)
        return cls(round_number, isinstance(move, Act))


def timed_out_at(table: Table) -> dict[int, TimedOut]:
    return {user_id: TimedOut(*rest) for user_id, *rest in table.timed_out}


def note(table: Table, user_id: int, what: TimedOut) -> None:
    forget(table, user_id)
    table.timed_out = [*table.timed_out, [user_id, *what]][-_MOST_KEPT:]


def forget(table: Table, user_id: int) -> None:
    table.timed_out = [kept for kept in table.timed_out if kept[0] != user_id]
