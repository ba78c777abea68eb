"""A dealer's step as format 2 stores it: which of those due it was, with no card or amount."""

from dataclasses import asdict, dataclass
from typing import Any, Self

from tables.blackjack import steps
from tables.blackjack.errors import IllegalError, Problem
from tables.blackjack.round import Round

# Calls and voids are stored as they are in format 1.
_NAMES: dict[type[steps.Step], str] = {
    steps.Burn: "burn",
    steps.Deal: "deal",
    steps.OpenOffer: "open_offer",
    steps.CloseOffer: "close_offer",
    steps.Peek: "peek",
    steps.Reveal: "reveal",
    steps.Announce: "announce",
    steps.Pay: "pay",
    steps.Take: "take",
    steps.Return: "return",
    steps.Collect: "collect",
    steps.Shuffle: "shuffle",
    steps.ShuffleDiscards: "shuffle_discards",
}
_DETAILS = ("spot", "hand", "wager", "offer")


@dataclass(frozen=True, slots=True)
class StepName:
    step: str
    spot: int | None = None
    hand: int | None = None
    wager: str | None = None
    offer: str | None = None

    @classmethod
    def of(cls, step: steps.Step) -> Self:
        return cls(_NAMES[type(step)], *(getattr(step, name, None) for name in _DETAILS))

    def due_in(self, round: Round) -> steps.Step:
        for due in round.due:
            if isinstance(due, steps.Step) and type(due) in _NAMES and self.of(due) == self:
                return due
        raise IllegalError(Problem.STEP_NOT_DUE)

    def to_json(self) -> dict[str, object]:
        return {key: value for key, value in asdict(self).items() if value is not None}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return cls(stored["step"], *map(stored.get, _DETAILS))
