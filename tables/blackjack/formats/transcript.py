"""A finished round, put into the written form that `written.settle` reads."""

from ..cards import format_cards
from ..money import format_amount
from ..moves import Act, Action, Answer, Bet
from ..round import Round, Spot
from ..rules import Rules
from ..steps import Deal

_DEFAULTS = Rules().to_mapping()


def transcribe(round: Round) -> dict[str, object]:
    """Ready for JSON. It holds only the cards that were dealt, and the spots in dealing order."""
    if not round.is_over or round.is_void:
        raise ValueError("only a round that was played to its end has a written form")
    settings = round.rules.to_mapping()
    changed = {key: value for key, value in settings.items() if value != _DEFAULTS.get(key)}
    dealt = (move.card for move in round.log if isinstance(move, Deal) and move.card)
    return {
        **({"rules": changed} if changed else {}),
        "cards": format_cards(dealt),
        "spots": [_spot(round, spot) for spot in round.spots],
    }


def _spot(round: Round, spot: Spot) -> dict[str, object]:
    moves = [m for m in round.log if isinstance(m, Bet | Answer | Act) and m.spot == spot.number]
    written: dict[str, object] = {"bet": format_amount(spot.bet)}
    # Any earlier bet was taken back.
    bet = next(move for move in reversed(moves) if isinstance(move, Bet))
    if bet.side_bets:
        stakes = bet.side_bets.items()
        written["side_bets"] = {str(name): format_amount(stake) for name, stake in stakes}
    for move in moves:
        if isinstance(move, Answer) and move.accept:
            written[str(move.offer)] = format_amount(move.amount) if move.amount else True
    if actions := [_action(move, spot) for move in moves if isinstance(move, Act)]:
        written["actions"] = actions
    return written


def _action(act: Act, spot: Spot) -> str:
    if act.action is Action.DOUBLE and act.amount and act.amount != spot.bet:
        return f"{act.action} {format_amount(act.amount)}"
    return str(act.action)
