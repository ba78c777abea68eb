"""What each step is called in JSON, and the two forms in which one is stored."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, Self

from .. import steps
from ..cards import Total
from ..errors import IllegalError, Problem
from ..money import Odds
from ..moves import ActionChoice, Offer
from ..premiums import PREMIUMS
from ..round import Due, Round

# Stored rounds and questions hold these, so none may change.
NAMES: dict[type[Due], str] = {
    steps.Burn: "burn",
    steps.Call: "call",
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
    steps.FeedShuffler: "feed_shuffler",
    steps.ShuffleDiscards: "shuffle_discards",
    steps.Void: "void",
    ActionChoice: "action_choice",
}
_DETAILS = ("spot", "hand", "wager", "offer")
_ONLY_IF_SET = ("bettor", "pushes")


@dataclass(frozen=True, slots=True)
class StepName:
    """A step as a round of format 2 stores it: which of those due it was, with no card or amount.

    Calls and voids are stored as they are in format 1. Only a backer's stake names its `bettor`.
    """

    step: str
    spot: int | None = None
    hand: int | None = None
    wager: str | None = None
    offer: str | None = None
    bettor: int | None = None

    @classmethod
    def of(cls, step: steps.Step) -> Self:
        named = cls(NAMES[type(step)], *(getattr(step, name, None) for name in _DETAILS))
        return replace(named, bettor=getattr(step, "bettor", None) or None)

    def due_in(self, round: Round) -> steps.Step:
        for due in round.due:
            is_named = not isinstance(due, steps.Call | steps.Void)
            if is_named and isinstance(due, steps.Step) and self.of(due) == self:
                return due
        raise IllegalError(Problem.STEP_NOT_DUE)

    def to_json(self) -> dict[str, object]:
        return {key: value for key, value in asdict(self).items() if value is not None}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return cls(stored["step"], *map(stored.get, (*_DETAILS, "bettor")))


def _in_a_question(kind: type[Due]) -> str:
    return NAMES[kind].title().replace("_", "")


_KINDS: dict[str, Callable[..., Due]] = {_in_a_question(kind): kind for kind in NAMES}
_READERS: dict[str, Callable[[Any], object]] = {
    "phrase": steps.Phrase,
    "offer": Offer,
    "wager": lambda name: steps.Wager(name) if name in tuple(steps.Wager) else name,
    "outcome": lambda name: name if name in PREMIUMS else steps.Outcome(name),
    "reason": steps.VoidReason,
    "total": lambda pair: Total(*pair),
    "odds": lambda pair: Odds(*pair),
}


def write_step(step: Due) -> dict[str, object]:
    """A question's option, which need not be due: enough to word it, with no card or options."""
    names = [field.name for field in fields(step) if field.name not in ("card", "options")]
    names = [name for name in names if name not in _ONLY_IF_SET or getattr(step, name)]
    return {"step": _in_a_question(type(step)), **{n: _plain(getattr(step, n)) for n in names}}


def read_step(stored: dict[str, Any]) -> Due:
    kind = _KINDS[stored["step"]]
    held = {
        name: _READERS[name](value) if name in _READERS else value
        for name, value in stored.items()
        if name != "step"
    }
    return (
        ActionChoice(stored["spot"], stored["hand"], {}) if kind is ActionChoice else kind(**held)
    )


def _plain(value: object) -> object:
    if isinstance(value, Odds):
        return [value.profit, value.stake]
    if isinstance(value, Total):
        return list(value)
    return str(value) if isinstance(value, str) else value
