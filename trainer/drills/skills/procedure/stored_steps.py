"""Steps as a question stores its options, so that it outlives any change to how they are chosen."""

from collections.abc import Callable
from dataclasses import fields
from typing import get_args

from tables.blackjack.cards import Total
from tables.blackjack.money import Odds
from tables.blackjack.moves import ActionChoice, Offer
from tables.blackjack.round import Due
from tables.blackjack.steps import Outcome, Pay, Phrase, Return, Step, Take, VoidReason, Wager
from trainer.dealing.notation import Json

_STEPS: dict[str, Callable[..., Due]] = {
    step.__name__: step for step in (*get_args(Step), Pay, Take, Return)
}
_READERS: dict[str, Callable[[Json], object]] = {
    "phrase": Phrase,
    "offer": Offer,
    "wager": Wager,
    "outcome": Outcome,
    "reason": VoidReason,
    "total": lambda pair: Total(*pair),
    "odds": lambda pair: Odds(*pair),
}


def write_step(step: Due) -> dict[str, Json]:
    """Enough to word it: no card, and none of a choice's options."""
    names = [field.name for field in fields(step) if field.name not in ("card", "options")]
    return {"step": type(step).__name__} | {name: _plain(getattr(step, name)) for name in names}


def read_step(stored: Json) -> Due:
    held = {
        name: _READERS[name](value) if name in _READERS else value
        for name, value in stored.items()
        if name != "step"
    }
    if stored["step"] == ActionChoice.__name__:
        return ActionChoice(stored["spot"], stored["hand"], {})
    return _STEPS[stored["step"]](**held)


def _plain(value: Json) -> Json:
    if isinstance(value, Odds):
        return [value.profit, value.stake]
    if isinstance(value, Total):
        return list(value)
    return str(value) if isinstance(value, str) else value
