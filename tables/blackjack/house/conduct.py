"""How a house wants its dealers to work. None of it changes the result of a round."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Annotated, Literal

from ..formats.kinds import Choice, Keyed, keyed_by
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
from .routines import CHECKLISTS, STOCK_CHECKLISTS, Checklist, Routine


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
_USUAL_FLOOR_CALLS = dict.fromkeys(FloorCall, ALERT) | dict.fromkeys(
    (FloorCall.COLOR_UP, FloorCall.FOREIGN_CHIPS, FloorCall.BET_AT_LIMIT), APPROVAL
)

_UNDER_MINIMUM = Choice(OUTSIDE_LIMITS[Irregularity.UNDER_MINIMUM])
_OVER_MAXIMUM = Choice(OUTSIDE_LIMITS[Irregularity.OVER_MAXIMUM])
_REMEDIES = Keyed({fault: Choice(remedies) for fault, remedies in IN_SETS.items()})
_FLOOR_CALLS = Keyed(dict.fromkeys(FloorCall, Choice((ALERT, APPROVAL))))


@dataclass(frozen=True, slots=True)
class Procedure:
    """Each field is a setting. `remedies` holds only where the house departs from its set.

    With `burn_at_relief`, a dealer who takes over a table burns a card before their first round.
    `checklists` holds only those that the house has edited.
    """

    pay_order: Literal["in_turn", "losers_first"] = "in_turn"
    pay_method: Literal["either", "colour", "fewest"] = "either"
    surrender_signal: Literal["line", "spoken"] = "line"
    burn_at_relief: bool = False
    mended_by: Literal["floor", "dealer"] = "floor"
    remedy_set: Annotated[str, Choice(tuple(REMEDY_SETS))] = "south_dakota"
    under_minimum: Annotated[Remedy, _UNDER_MINIMUM] = Remedy.SETTLE_AND_WARN
    over_maximum: Annotated[Remedy, _OVER_MAXIMUM] = Remedy.SETTLE_IN_FULL
    remedies: Annotated[Mapping[Irregularity, Remedy], _REMEDIES] = field(
        default_factory=dict, hash=False
    )
    floor_calls: Annotated[Mapping[FloorCall, str], _FLOOR_CALLS] = field(
        default_factory=_USUAL_FLOOR_CALLS.copy, hash=False
    )
    checklists: Annotated[Mapping[Routine, Checklist], CHECKLISTS] = field(
        default_factory=dict, hash=False
    )

    def to_mapping(self) -> dict[str, object]:
        return PROCEDURE_SETTINGS.write(self)

    def written_checklist(self, routine: Routine) -> Checklist:
        """With the steps that the house's rules pass over, which `House.checklist` leaves out."""
        return self.checklists.get(routine, STOCK_CHECKLISTS[routine])

    @property
    def step_orders(self) -> dict[str, list[str]]:
        """The codes of each checklist that has other steps than the stock one, or another order."""
        orders = {routine: [s.code for s in steps] for routine, steps in self.checklists.items()}
        return {
            str(routine): codes
            for routine, codes in orders.items()
            if codes != [step.code for step in STOCK_CHECKLISTS[routine]]
        }

    def needs_approval(self, call: FloorCall) -> bool:
        """Otherwise it is an alert: the dealer says it and goes on."""
        return self.kind_of(call) == APPROVAL

    def kind_of(self, call: FloorCall) -> str:
        return self.floor_calls[call]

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


class _Procedure(Keyed):
    def read(self, value: object) -> Procedure:
        given = Procedure(**super().read(value))
        own = {
            fault: remedy
            for fault, remedy in given.remedies.items()
            if remedy != remedy_in(given.remedy_set, fault)
        }
        return replace(given, remedies=own, floor_calls={**_USUAL_FLOOR_CALLS, **given.floor_calls})

    def write(self, value: Procedure) -> dict[str, object]:
        return {key: item for key, item in super().write(value).items() if item != {}}


PROCEDURE_SETTINGS = _Procedure(keyed_by(Procedure).kinds)
USUAL_PROCEDURE = Procedure()
