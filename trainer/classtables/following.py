"""A live round as the grading sees it: the trainee's moves, and between them everyone else's."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from tables.blackjack import dealer
from tables.blackjack.moves import Bet
from tables.blackjack.round import Move as Logged
from tables.live.played import opening
from tables.live.state import TableState
from trainer.seat.dealing import Dealing, Mode
from trainer.seat.position import Position
from trainer.seat.stored_moves import replay

from .models import Stint


def dealing_at(state: TableState, stint: Stint | None, mode: Mode) -> Dealing:
    """Where the round in play stands for this trainee, or else how the next one opens."""
    played = state.played
    if played is None:
        return Dealing(Position(state.house, state.house.start(state.next_shoe)), mode)
    dealing = Dealing(Position(state.house, opening(played.stored)), mode)
    for made in stint.moves if stint and stint.round_id == played.stored.pk else ():
        dealing = caught_up(dealing, played.round.log[: made["at"]])
        dealing = replay(dealing, made)[0]
    return caught_up(dealing, played.round.log)


def caught_up(dealing: Dealing, log: Sequence[Logged]) -> Dealing:
    position, stopped_at = dealing.position, dealing.stopped_at
    if not (unseen := log[len(position.round.log) :]):
        return dealing
    position = replace(position, round=reduce(dealer.apply, unseen, position.round))
    # A bet that comes after the check has not been checked.
    if position.are_bets_checked and any(isinstance(move, Bet) for move in unseen):
        position = replace(position, are_bets_checked=False, is_check_cancelled=True)
    # A mistake that the table has moved on from is no longer there to be put right.
    is_standing = stopped_at is not None and stopped_at.due in position.duties
    return replace(dealing, position=position, stopped_at=stopped_at if is_standing else None)
