"""A finished round, put into the written form that `written.settle` reads."""

from ..cards import format_cards
from ..money import format_amount
from ..moves import OWNER, Act, Answer, Bet, Follow, PlayerMove
from ..round import Bettor, Round, Spot
from ..rules import Rules
from ..side_bets.bets import as_written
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
    written, *behind = (_bettor(round, spot, bettor) for bettor in spot.bettors)
    return written | ({"behind": behind} if behind else {})


def _bettor(round: Round, spot: Spot, bettor: Bettor) -> dict[str, object]:
    moves = [
        move
        for move in round.log
        if isinstance(move, PlayerMove) and (move.spot, move.bettor) == (spot.number, bettor.number)
    ]
    written: dict[str, object] = {"bet": format_amount(bettor.bet)}
    # Any earlier bet was taken back.
    bet = next(move for move in reversed(moves) if isinstance(move, Bet))
    if bet.side_bets:
        stakes = bet.side_bets.items()
        written["side_bets"] = {as_written(name): format_amount(stake) for name, stake in stakes}
    for move in moves:
        if isinstance(move, Answer) and move.accept:
            written[str(move.offer)] = format_amount(move.amount) if move.amount else True
    if choices := [_choice(move, bettor) for move in moves if isinstance(move, Act | Follow)]:
        written["actions" if bettor.number == OWNER else "answers"] = choices
    return written


def _choice(move: Act | Follow, bettor: Bettor) -> str:
    word = move.action if isinstance(move, Act) else move.answer
    if move.amount and move.amount != bettor.bet:
        return f"{word} {format_amount(move.amount)}"
    return str(word)
