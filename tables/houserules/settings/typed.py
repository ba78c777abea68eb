"""What was typed in the editor, less the values that have been refused."""

import re
from collections.abc import Mapping
from typing import Any

from tables.blackjack.house.house_rules import LARGEST_STAKE
from tables.blackjack.money import Amount, format_amount


def field_at(*path: str | int) -> str:
    """A field is named for the path to its value in the engine's settings."""
    return "-".join(map(str, path))


class Typed:
    """Other settings are measured by the chip, the step and the limits, so those get stand-ins."""

    def __init__(self, values: Mapping[str, Any], set_aside: set[str]) -> None:
        self.values = {name: value for name, value in values.items() if name not in set_aside}
        self.set_aside = set_aside
        self.smallest_chip: int = self.values.get("smallest_chip", 1)
        self.bet_step: int = self.values.get("bet_step", max(self.smallest_chip, 1))

    def measures(self) -> dict[str, str]:
        return {
            "smallest_chip": format_amount(self.smallest_chip),
            "bet_step": format_amount(self.bet_step),
            "min_bet": format_amount(self.limit("min_bet", "min")),
            "max_bet": format_amount(self.limit("max_bet", "max")),
        }

    def limit(self, name: str, end: str) -> Amount:
        """A side bet's blank limit is the table's; one set aside is as wide as can be."""
        table_limit = f"{end}_bet"
        if name in self.values:
            return int(self.values[name])
        if name != table_limit and name not in self.set_aside:
            return self.limit(table_limit, end)
        # The bet step does not bind a side bet, whose maximum may be below it.
        step = max(self.bet_step if name == table_limit else self.smallest_chip, 1)
        if end == "max":
            return LARGEST_STAKE - LARGEST_STAKE % step
        # Above its maximum, the stand-in would be refused in turn and hide every later fault.
        return max(min(step, self.limit(_maximum_of(name), "max")), 1)

    def source_of(self, name: str) -> str:
        """The field to blame: a minimum's stand-in may be the value typed for its maximum."""
        maximum = _maximum_of(name)
        if name in self.set_aside and self.values.get(maximum) == self.limit(name, "min"):
            return maximum
        return name


def _maximum_of(name: str) -> str:
    return re.sub("^min|min$", "max", name)
