"""The dealer's steps in a written round, ready for JSON. docs/replay.md describes each."""

from typing import assert_never

from .. import steps
from ..money import format_amount
from ..round import Round
from ..side_bets.bets import as_written
from ..steps import DEALER, Pay, Settlement, Step, Take, Wager
from .step_names import NAMES

Record = dict[str, object]


def steps_of(round: Round) -> list[Record]:
    made = (move for move in round.log if isinstance(move, Step))
    return [{"step": NAMES[type(step)], **_details(step)} for step in made]


def _details(step: Step) -> Record:
    """Offers and pushes have names of their own in a written round."""
    match step:
        case steps.Call():
            return {"call": step.phrase}
        case steps.Deal():
            place = _place(step.spot, step.hand)
            return {**place, "card": str(step.card), "face_down": step.face_down}
        case steps.OpenOffer():
            return {"step": f"offer_{step.offer}"}
        case steps.CloseOffer():
            return {"step": f"close_{step.offer}"}
        case steps.Peek():
            return {}
        case steps.Reveal():
            return {"card": str(step.card)}
        case steps.Announce():
            total = {"total": step.total.best, "soft": step.total.is_soft}
            return {**_place(step.spot, step.hand), **total, "blackjack": step.blackjack}
        case Settlement():
            return _settlement(step)
        case steps.Collect():
            return _place(step.spot)
        case (
            steps.Burn()
            | steps.Shuffle()
            | steps.FeedShuffler()
            | steps.ShuffleDiscards()
            | steps.Void()
        ):
            raise ValueError(f"a written round has no such step as {step}")
        case _:
            assert_never(step)


def _place(spot: int, hand: int | None = None) -> Record:
    if spot == DEALER:
        return {"dealer": True}
    return {"spot": spot} if hand is None else {"spot": spot, "hand": hand + 1}


def _settlement(step: Settlement) -> Record:
    settled = {
        **_place(step.spot, step.hand if step.wager is Wager.HAND else None),
        **({"backer": step.bettor} if step.bettor else {}),
        "wager": as_written(step.wager),
        "stake": format_amount(step.stake),
        "outcome": step.outcome,
    }
    if isinstance(step, Pay):
        paid = {"amount": format_amount(step.amount), "odds": str(step.odds)}
        return {**settled, **paid, **({"line": step.line} if step.line else {})}
    if isinstance(step, Take):
        return {**settled, "amount": format_amount(step.amount)}
    return {"step": "push", **settled}
