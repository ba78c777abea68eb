"""What is stored of a round: each thing that a player, the clock or the dealer decided."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Final, Literal, Self

from tables.blackjack.formats.step_names import StepName
from tables.blackjack.moves import (
    OWNER,
    Act,
    Action,
    Answer,
    Bet,
    Follow,
    Following,
    Offer,
    PlayerMove,
    Withdraw,
)
from tables.blackjack.steps import Call, Phrase, Step, Void, VoidReason

# The dealer's steps follow from the decisions in one, and are inputs themselves in the other.
AUTOMATIC_FORMAT = 1
STEPWISE_FORMAT = 2
BY_CLOCK: Final = "clock"
BY_DEALER: Final = "dealer"

Decision = PlayerMove | Call | Void | StepName
Maker = int | Literal["clock", "dealer"]


@dataclass(frozen=True, slots=True)
class Input:
    """`by` is a user's id, the clock or the automatic dealer."""

    move: Decision
    at: datetime
    by: Maker

    def to_json(self) -> dict[str, object]:
        # Only a backer's move names its bettor.
        bettor = self.move.bettor if isinstance(self.move, PlayerMove) else OWNER
        whose = {} if bettor == OWNER else {"bettor": bettor}
        return {**_encode(self.move), **whose, "at": self.at.isoformat(), "by": self.by}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return cls(_decode(stored), datetime.fromisoformat(stored["at"]), stored["by"])


def decision_to_make(step: Step) -> Decision:
    return step if isinstance(step, Call | Void) else StepName.of(step)


def _encode(move: Decision) -> dict[str, object]:
    match move:
        case Bet(spot, amount, side_bets):
            return {"move": "bet", "spot": spot, "amount": amount, "side_bets": dict(side_bets)}
        case Withdraw(spot):
            return {"move": "withdraw", "spot": spot}
        case Answer(spot, offer, accept, amount):
            return {"move": offer, "spot": spot, "accept": accept, "amount": amount}
        case Act(spot, action, amount):
            return {"move": action, "spot": spot, "amount": amount}
        case Follow(spot, _, answer, amount):
            return {"move": "follow", "spot": spot, "answer": answer, "amount": amount}
        case Void(reason):
            return {"move": "void", "reason": reason}
        case Call(phrase):
            return {"move": phrase}
        case StepName():
            return {"move": "step", **move.to_json()}


def _decode(stored: dict[str, Any]) -> Decision:
    bettor = stored.get("bettor", OWNER)
    match stored["move"]:
        case "bet":
            side_bets = dict(stored["side_bets"])
            return Bet(stored["spot"], stored["amount"], side_bets, bettor)
        case "withdraw":
            return Withdraw(stored["spot"], bettor)
        case "follow":
            return Follow(stored["spot"], bettor, Following(stored["answer"]), stored["amount"])
        case "void":
            return Void(VoidReason(stored["reason"]))
        case "step":
            return StepName.from_json(stored)
        case phrase if phrase in tuple(Phrase):
            return Call(Phrase(phrase))
        case offer if offer in tuple(Offer):
            return Answer(stored["spot"], Offer(offer), stored["accept"], stored["amount"], bettor)
        case action:
            return Act(stored["spot"], Action(action), stored["amount"])
