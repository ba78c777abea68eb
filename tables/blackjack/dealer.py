"""Run a round: start it, apply a move, or let the automatic dealer work."""

from itertools import pairwise

from .dealer_moves import make_step
from .errors import IllegalError, Problem
from .house.conduct import USUAL_PROCEDURE, Procedure
from .moves import BetsOpen, Choice, Offer, PlayerMove
from .player_moves import make_move
from .procedure import STAGES
from .round import Due, Move, Round, Stage
from .rules import Rules
from .shoe import Shoe
from .steps import CLOSE_BETS, CloseOffer, Step

_NEXT_STAGE = dict(pairwise(Stage))
_WAITS = BetsOpen | Choice


def start(rules: Rules, shoe: Shoe, procedure: Procedure = USUAL_PROCEDURE) -> Round:
    return _with_due(Round(rules, shoe, procedure))


def apply(round: Round, move: Move) -> Round:
    """The round after one step or move. Raises IllegalError if it is not allowed now."""
    if round.is_over:
        raise IllegalError(Problem.ROUND_OVER)
    round, logged = (
        make_move(round, move) if isinstance(move, PlayerMove) else make_step(round, move)
    )
    return _with_due(round._replace(log=(*round.log, logged)))


def deal_on(round: Round) -> Round:
    """Make every due step until the round waits for players, or for the bets to be closed."""
    while step := next_step(round):
        round = apply(round, step)
    return round


def play(round: Round, *moves: Move) -> Round:
    """Apply each move, with the automatic dealer working before, between and after them."""
    round = deal_on(round)
    for move in moves:
        round = deal_on(apply(round, move))
    return round


def is_silent(due: Due) -> bool:
    """Only insurance is closed aloud. The other offers end when everyone has answered."""
    return isinstance(due, CloseOffer) and due.offer is not Offer.INSURANCE


def next_step(round: Round) -> Step | None:
    """The one that the automatic dealer would make now."""
    for due in round.due:
        if not isinstance(due, _WAITS) and due != CLOSE_BETS:
            return due
    return None


def _with_due(round: Round) -> Round:
    while not round.is_over:
        if due := STAGES[round.stage](round):
            return round._replace(due=due)
        round = round._replace(stage=_NEXT_STAGE[round.stage], stage_began=len(round.log), due=())
    return round
