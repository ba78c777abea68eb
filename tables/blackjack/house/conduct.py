"""How a house wants its dealers to work. None of it changes the result of a round."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Literal, Self

from ..reading import Reader, one_of, record
from .irregularities import (
    AFTER_SETTLEMENT,
    IN_SETS,
    ONLY_IN_TIME,
    OUTSIDE_LIMITS,
    REMEDY_SETS,
    Irregularity,
    Remedy,
    remedy_in,
)


class FloorCall(StrEnum):
    CHANGE = auto()
    BUY_IN = auto()
    COLOR_UP = auto()
    FOREIGN_CHIPS = auto()
    BET_AT_LIMIT = auto()
    DOUBLE_FOR_LESS = auto()
    DOUBLE_HARD_12 = auto()
    SHUFFLE = auto()


ALERT, APPROVAL = "alert", "approval"
USUAL_APPROVALS = frozenset({FloorCall.COLOR_UP, FloorCall.FOREIGN_CHIPS, FloorCall.BET_AT_LIMIT})

CHOICES: dict[str, tuple[str, ...]] = {
    "pay_order": ("in_turn", "losers_first"),
    "surrender_signal": ("line", "spoken"),
    "mended_by": ("floor", "dealer"),
    "remedy_set": tuple(REMEDY_SETS),
    "under_minimum": OUTSIDE_LIMITS[Irregularity.UNDER_MINIMUM],
    "over_maximum": OUTSIDE_LIMITS[Irregularity.OVER_MAXIMUM],
}


@dataclass(frozen=True, slots=True)
class Procedure:
    """`remedies` holds only those in which the house departs from its set."""

    pay_order: Literal["in_turn", "losers_first"] = "in_turn"
    surrender_signal: Literal["line", "spoken"] = "line"
    mended_by: Literal["floor", "dealer"] = "floor"
    remedy_set: str = "south_dakota"
    under_minimum: Remedy = Remedy.SETTLE_AND_WARN
    over_maximum: Remedy = Remedy.SETTLE_IN_FULL
    remedies: Mapping[Irregularity, Remedy] = field(default_factory=dict, hash=False)
    approvals: frozenset[FloorCall] = USUAL_APPROVALS

    @classmethod
    def from_mapping(cls, settings: object) -> Self:
        given = record(settings, READERS)
        remedies, calls = given.pop("remedies", {}), given.pop("floor_calls", {})
        plain = cls(**given)
        return cls(
            **given,
            remedies={
                fault: remedies[fault]
                for fault in IN_SETS
                if fault in remedies and remedies[fault] != plain.written_remedy(fault)
            },
            approvals=frozenset(
                call for call in FloorCall if calls.get(call, plain.kind_of(call)) == APPROVAL
            ),
        )

    def to_mapping(self) -> dict[str, object]:
        remedies = {str(fault): str(remedy) for fault, remedy in self.remedies.items()}
        return {
            **{key: str(getattr(self, key)) for key in CHOICES},
            **({"remedies": remedies} if remedies else {}),
            "floor_calls": {str(call): self.kind_of(call) for call in FloorCall},
        }

    def needs_approval(self, call: FloorCall) -> bool:
        """Otherwise it is an alert: the dealer says it and goes on."""
        return call in self.approvals

    def kind_of(self, call: FloorCall) -> str:
        return APPROVAL if self.needs_approval(call) else ALERT

    def written_remedy(self, irregularity: Irregularity) -> Remedy:
        """As the house's manual has it, which may depend on how far things have gone."""
        if irregularity == Irregularity.UNDER_MINIMUM:
            return self.under_minimum
        if irregularity == Irregularity.OVER_MAXIMUM:
            return self.over_maximum
        return self.remedies.get(irregularity) or remedy_in(self.remedy_set, irregularity)

    def remedy_for(self, irregularity: Irregularity, *, gone_too_far: bool = False) -> Remedy:
        """What is to be done now.

        Things have gone too far when the order of two cards is unknown, when offers, the peek or
        actions have followed a deal in the wrong order, when the dealer's second card has been
        seen after a missed offer, and when a card that the dealer overdrew has been exposed.
        """
        remedy = self.written_remedy(irregularity)
        if remedy is Remedy.AS_DRAWN_IN_ERROR:
            drawn = Irregularity.EXPOSED_CARD if gone_too_far else Irregularity.UNSEEN_CARD
            return self.written_remedy(drawn)
        return Remedy.VOID_ROUND if gone_too_far and remedy in ONLY_IN_TIME else remedy

    def calls_floor_for(self, irregularity: Irregularity, *, gone_too_far: bool = False) -> bool:
        """Even a dealer who mends calls the floor after settlement, and where no remedy is set."""
        return (
            self.mended_by == "floor"
            or irregularity in AFTER_SETTLEMENT
            or self.remedy_for(irregularity, gone_too_far=gone_too_far) is Remedy.CALL_FLOOR
        )


READERS: dict[str, Reader[object]] = {
    **{key: one_of(*words) for key, words in CHOICES.items()},
    "remedies": lambda value: record(
        value, {fault: one_of(*remedies) for fault, remedies in IN_SETS.items()}
    ),
    "floor_calls": lambda value: record(value, dict.fromkeys(FloorCall, one_of(ALERT, APPROVAL))),
}
USUAL_PROCEDURE = Procedure()
