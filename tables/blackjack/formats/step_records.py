"""The dealer's steps in a written round, ready for JSON. docs/replay.md describes each."""

from ..money import format_amount
from ..round import Round
from ..steps import (
    DEALER,
    Announce,
    Call,
    CloseOffer,
    Collect,
    Deal,
    OpenOffer,
    Pay,
    Peek,
    Reveal,
    Settlement,
    Step,
    Take,
    Wager,
)

Record = dict[str, object]


def steps_of(round: Round) -> list[Record]:
    return [_record(move) for move in round.log if isinstance(move, Step)]


def _record(step: Step) -> Record:
    match step:
        case Call():
            return {"step": "call", "call": step.phrase}
        case Deal():
            place = _place(step.spot, step.hand)
            return {"step": "deal", **place, "card": str(step.card), "face_down": step.face_down}
        case OpenOffer():
            return {"step": f"offer_{step.offer}"}
        case CloseOffer():
            return {"step": f"close_{step.offer}"}
        case Peek():
            return {"step": "peek"}
        case Reveal():
            return {"step": "reveal", "card": str(step.card)}
        case Announce():
            total = {"total": step.total.best, "soft": step.total.is_soft}
            place = _place(step.spot, step.hand)
            return {"step": "announce", **place, **total, "blackjack": step.blackjack}
        case Settlement():
            return _settlement(step)
        case Collect():
            return {"step": "collect", **_place(step.spot)}
    raise ValueError(f"a written round has no such step as {step}")


def _place(spot: int, hand: int | None = None) -> Record:
    if spot == DEALER:
        return {"dealer": True}
    return {"spot": spot} if hand is None else {"spot": spot, "hand": hand + 1}


def _settlement(step: Settlement) -> Record:
    settled = {
        **_place(step.spot, step.hand if step.wager is Wager.HAND else None),
        "wager": step.wager,
        "stake": format_amount(step.stake),
        "outcome": step.outcome,
    }
    if isinstance(step, Pay):
        paid = {"amount": format_amount(step.amount), "odds": str(step.odds)}
        return {"step": "pay", **settled, **paid, **({"line": step.line} if step.line else {})}
    if isinstance(step, Take):
        return {"step": "take", **settled, "amount": format_amount(step.amount)}
    return {"step": "push", **settled}
