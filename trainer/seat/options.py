"""What a trainee or an instructor chooses for a shift."""

from dataclasses import asdict, dataclass
from enum import StrEnum, auto
from typing import Self

from trainer.dealing.notation import Json

MOST_ROUNDS = 50


class Crowd(StrEnum):
    MIXED = auto()
    BY_THE_CHART = auto()
    TIMID = auto()
    WILD = auto()


class Emphasis(StrEnum):
    """Rounds that the shoe can be weighted toward."""

    SPLITS = auto()
    INSURANCE = auto()
    MANY_CARDS = auto()
    PREMIUMS = auto()
    WEAK_SPOTS = auto()


@dataclass(frozen=True, slots=True)
class Options:
    """`incident_percent` is the share of rounds that have an incident."""

    players: int = 2
    rounds: int = 5
    crowd: Crowd = Crowd.MIXED
    incident_percent: int = 0
    emphases: tuple[Emphasis, ...] = ()

    def to_json(self) -> Json:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        named = {
            "crowd": Crowd(stored["crowd"]),
            "emphases": tuple(map(Emphasis, stored["emphases"])),
        }
        return cls(**stored | named)
