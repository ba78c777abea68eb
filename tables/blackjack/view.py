"""A round as anyone at the table may see it: no face-down card and no shoe."""

from dataclasses import dataclass, replace

from .cards import Card
from .moves import Choice
from .round import Move, Round, Spot, Stage
from .rules import Rules
from .steps import Deal


@dataclass(frozen=True, slots=True)
class RoundView:
    """`dealer` holds the cards that are face up."""

    rules: Rules
    spots: tuple[Spot, ...]
    dealer: tuple[Card, ...]
    log: tuple[Move, ...]
    choices: tuple[Choice, ...]
    is_betting: bool
    is_over: bool
    is_void: bool


def _without_hole_card(move: Move) -> Move:
    return replace(move, card=None) if isinstance(move, Deal) and move.face_down else move


def public_view(round: Round) -> RoundView:
    return RoundView(
        rules=round.rules,
        spots=round.spots,
        dealer=round.dealer[:1] if round.hole_card_down else round.dealer,
        log=tuple(map(_without_hole_card, round.log)),
        choices=round.choices,
        is_betting=round.stage is Stage.BETTING,
        is_over=round.is_over,
        is_void=round.is_void,
    )
