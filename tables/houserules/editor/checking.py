"""From the editor's values to a house, or to every fault that the engine finds in them.

The engine stops at the first fault. So each refused value is set aside, with a harmless stand-in
where one is needed, and the engine is asked again.
"""

from collections.abc import Mapping
from typing import Any

from tables.blackjack.errors import BlackjackError, Problem
from tables.blackjack.house.house_rules import LARGEST_STAKE, House
from tables.blackjack.money import format_amount
from tables.blackjack.side_bets.bets import SIDE_BETS

from ..labels import SETTINGS
from .field_names import (
    CALL_FIELDS,
    CHIP_ROWS,
    chip_fields,
    field_at,
    limit_fields,
    line_fields,
    switch_of,
)
from .procedure_fields import procedure_settings


def check(
    values: Mapping[str, Any], unreadable: set[str]
) -> tuple[House | None, dict[str, BlackjackError]]:
    """The house if nothing is wrong, and the faults by field. `values` holds no blanks."""
    faults: dict[str, BlackjackError] = {}
    while True:
        set_aside = unreadable | faults.keys()
        draft = _Draft(values, set_aside)
        try:
            house = House.from_mapping(draft.settings())
        except BlackjackError as error:
            name = draft.field_of(error)
            if name in set_aside or draft.is_fault_of_stand_in(error):
                return None, faults
            faults[name] = error
        else:
            return (None if set_aside else house), faults


class _Draft:
    def __init__(self, values: Mapping[str, Any], set_aside: set[str]) -> None:
        self.values = {name: value for name, value in values.items() if name not in set_aside}
        self.set_aside = set_aside
        self.smallest_chip: int = self.values.get("smallest_chip", 1)
        self.bet_step: int = self.values.get("bet_step", max(self.smallest_chip, 1))
        self.chip_rows = [
            row
            for row in CHIP_ROWS
            if chip_fields(row)[0] in self.values and set_aside.isdisjoint(chip_fields(row))
        ]

    def settings(self) -> dict[str, object]:
        bets = [bet for bet in SIDE_BETS if self.values.get(switch_of(bet))]
        return {
            **{key: self.values[key] for key in SETTINGS if key in self.values},
            "smallest_chip": format_amount(self.smallest_chip),
            "bet_step": format_amount(self.bet_step),
            "min_bet": self._limit("min_bet", "min"),
            "max_bet": self._limit("max_bet", "max"),
            "side_bets": {bet: self._pay_table(bet) for bet in bets},
            "side_bet_limits": {
                bet: {end: self._limit(name, end) for end, name in limit_fields(bet).items()}
                for bet in bets
            },
            "chips": self._chips(),
            "calls": {call: self.values.get(name, "") for call, name in CALL_FIELDS.items()},
            "procedure": procedure_settings(self.values),
        }

    def field_of(self, error: BlackjackError) -> str:
        match error.where:
            case ("chips", int(place), part):
                return field_at("chips", self.chip_rows[place - 1], part)
            case ("chips",):
                # Of two equal chips, the later is the one that was just typed.
                for name, _ in map(chip_fields, reversed(self.chip_rows)):
                    if format_amount(self.values[name]) == error.params.get("amount"):
                        return name
        return field_at(*error.where)

    def is_fault_of_stand_in(self, error: BlackjackError) -> bool:
        return error.problem is Problem.SMALLEST_CHIP_MISSING and "smallest_chip" in self.set_aside

    def _limit(self, name: str, end: str) -> str:
        """A side bet's blank limit is the table's; one set aside is as wide as can be."""
        table_limit = f"{end}_bet"
        if name in self.values:
            return format_amount(self.values[name])
        if name != table_limit and name not in self.set_aside:
            return self._limit(table_limit, end)
        step = max(self.bet_step, 1)
        return format_amount(step if end == "min" else LARGEST_STAKE - LARGEST_STAKE % step)

    def _pay_table(self, bet: str) -> dict[str, str]:
        names = line_fields(bet)
        return {line: self.values[name] for line, name in names.items() if name in self.values}

    def _chips(self) -> list[dict[str, str]]:
        chips = [
            {"value": format_amount(self.values[value]), "color": self.values.get(color, "")}
            for value, color in map(chip_fields, self.chip_rows)
        ]
        if not chips and any(name.startswith("chips") for name in self.set_aside):
            return [{"value": format_amount(self.smallest_chip), "color": "#000000"}]
        return chips
