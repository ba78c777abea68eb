"""How a house wants its dealers to work. None of it changes the result of a round."""

from dataclasses import dataclass
from typing import Literal, Self

from .reading import Reader, one_of, record

CHOICES = {
    "pay_order": ("in_turn", "losers_first"),
    "surrender_signal": ("line", "spoken"),
}


@dataclass(frozen=True, slots=True)
class Procedure:
    pay_order: Literal["in_turn", "losers_first"] = "in_turn"
    surrender_signal: Literal["line", "spoken"] = "line"

    @classmethod
    def from_mapping(cls, settings: object) -> Self:
        return cls(**record(settings, READERS))

    def to_mapping(self) -> dict[str, object]:
        return {key: getattr(self, key) for key in READERS}


READERS: dict[str, Reader[object]] = {key: one_of(*words) for key, words in CHOICES.items()}
USUAL_PROCEDURE = Procedure()
