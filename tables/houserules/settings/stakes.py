"""The blocks for the bet step and for the chip set."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tables.blackjack.errors import BlackjackError
from tables.blackjack.house.chips import MOST_CHIPS
from tables.blackjack.house.house_rules import House
from tables.blackjack.money import format_amount
from tables.lib.amounts import AmountField

from .block import Block, Path, Setting
from .groups import CHIPS
from .typed import Typed, field_at

# The form always has room for a full set. A row with no value is no chip.
_ROWS = [
    (field_at("chips", row, "value"), field_at("chips", row, "color"))
    for row in range(1, MOST_CHIPS + 1)
]
_NEW_CHIP_COLOR = "#2f6fc4"


class BetStep(Setting):
    def shown(self, house: House) -> object:
        """Blank while it is the smallest chip, so that it follows a change of that."""
        return None if house.bet_step == house.rules.smallest_chip else house.bet_step


class Chips(Block):
    template = "houserules/blocks/chips.html"
    label = _("Chip set")
    is_rare = True

    def __init__(self) -> None:
        super().__init__(CHIPS, [])

    def fields(self) -> dict[str, forms.Field]:
        # Never typed in: it carries the faults of the set as a whole.
        fields = {"chips": forms.Field(label=self.label, required=False)}
        for value, color in _ROWS:
            fields[value] = AmountField(label=_("Chip value"), required=False)
            fields[color] = forms.Field(
                label=_("Chip colour"),
                required=False,
                initial=_NEW_CHIP_COLOR,
                widget=forms.ColorInput,
            )
        return fields

    def initial(self, house: House) -> dict[str, object]:
        values: dict[str, object] = {}
        for names, chip in zip(_ROWS, house.chips.chips, strict=False):
            values |= zip(names, chip, strict=True)
        return values

    def written(self, typed: Typed) -> dict[Path, object]:
        chips = [
            {"value": format_amount(typed.values[value]), "color": typed.values.get(color, "")}
            for value, color in _filled_rows(typed)
        ]
        if not chips and any(name.startswith("chips") for name in typed.set_aside):
            chips = [{"value": format_amount(typed.smallest_chip), "color": "#000000"}]
        return {("chips",): chips}

    def context(self, form: forms.Form) -> dict[str, Any]:
        return {"field": form["chips"], "rows": [[form[name] for name in row] for row in _ROWS]}

    def field_at_fault(self, typed: Typed, error: BlackjackError) -> str | None:
        return _chip_at_fault(typed, error)


def _filled_rows(typed: Typed) -> list[tuple[str, str]]:
    return [row for row in _ROWS if row[0] in typed.values and typed.set_aside.isdisjoint(row)]


def _chip_at_fault(typed: Typed, error: BlackjackError) -> str | None:
    """The field of the chip that an error is about. The engine counts only the filled rows."""
    match error.where:
        case ("chips", int(place), part):
            value, color = _filled_rows(typed)[place - 1]
            return value if part == "value" else color
        case ("chips",):
            # Of two equal chips, the later is the one that was just typed.
            for value, _color in reversed(_filled_rows(typed)):
                if format_amount(typed.values[value]) == error.params.get("amount"):
                    return value
    return None
