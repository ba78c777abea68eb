"""The blocks for the dealer's calls, the calls to the floor and the remedies."""

from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.blackjack.house.conduct import FloorCall
from tables.blackjack.house.house_rules import CALLS, LONGEST_CALL, House
from tables.blackjack.house.irregularities import (
    AFTER_SETTLEMENT,
    BEFORE_SETTLEMENT,
    IN_SETS,
    POSSIBLE_REMEDIES,
    REMEDY_SETS,
    Irregularity,
    remedy_in,
)
from tables.wording.calls import STOCK_CALLS
from tables.wording.floor_calls import CALL_KINDS, OCCASIONS
from tables.wording.irregularities import IRREGULARITIES, WRITTEN_REMEDIES

from . import groups
from .block import Block, Fact, Path, Setting, part_of


class _Call(Setting):
    def __init__(self, call: str) -> None:
        self.stock = STOCK_CALLS[call].english
        label = format_lazy(_("The call “{call}”"), call=self.stock)
        super().__init__(f"calls.{call}", groups.CALLS, label)

    def control(self) -> forms.Field:
        hints = {"placeholder": self.stock, "maxlength": LONGEST_CALL}
        return forms.CharField(required=False, widget=forms.TextInput(hints))

    def in_words(self, house: House) -> str:
        return self.value(house) or gettext("Standard")


class Calls(Block):
    template = "houserules/blocks/calls.html"

    def __init__(self) -> None:
        super().__init__(groups.CALLS, map(_Call, CALLS))


class FloorCalls(Block):
    template = "houserules/blocks/floor_calls.html"

    def __init__(self) -> None:
        group = groups.FLOOR_CALLS
        keys = {f"procedure.floor_calls.{call}": OCCASIONS[call] for call in FloorCall}
        calls = (Setting(key, group, keys[key], words=CALL_KINDS, required=False) for key in keys)
        super().__init__(group, calls)

    def facts(self, house: House) -> dict[Path, Fact]:
        return {
            path: Fact(str(part_of(self.group.title, label)), value)
            for path, (label, value) in super().facts(house).items()
        }


class RemedyFor(Setting):
    def __init__(self, fault: Irregularity, group: groups.Group, within: str = "procedure") -> None:
        words = {remedy: WRITTEN_REMEDIES[remedy] for remedy in POSSIBLE_REMEDIES[fault]}
        label = IRREGULARITIES[fault]
        super().__init__(f"{within}.{fault}", group, label, words=words, required=False)
        self.fault = fault

    def in_words(self, house: House) -> str:
        return str(self.words[house.procedure.written_remedy(self.fault)])


class Remedies(Block):
    """Left blank, a remedy follows whichever set is chosen."""

    template = "houserules/blocks/remedies.html"

    def __init__(self) -> None:
        group = groups.IRREGULARITIES
        self.remedies = {fault: RemedyFor(fault, group, "procedure.remedies") for fault in IN_SETS}
        super().__init__(group, self.remedies.values())

    def context(self, form: forms.Form) -> dict[str, Any]:
        stages = {
            gettext("Before settlement"): BEFORE_SETTLEMENT,
            gettext("After settlement"): AFTER_SETTLEMENT,
        }
        lists = []
        for title, faults in stages.items():
            rows = [_remedy_row(form[self.remedies[fault].name], fault) for fault in faults]
            has_changes = any(row["field"].value() for row in rows)
            lists.append({"title": title, "rows": rows, "has_changes": has_changes})
        return {"lists": lists}


def _remedy_row(field: forms.BoundField, fault: Irregularity) -> dict[str, Any]:
    """Every set's remedy is in the page, and the style sheet shows that of the chosen one."""
    in_sets = {name: remedy_in(name, fault) for name in REMEDY_SETS}
    return {
        "field": field,
        "follows_set": field.value() not in IN_SETS[fault],
        "in_sets": {name: WRITTEN_REMEDIES[remedy] for name, remedy in in_sets.items()},
        "remedies": [
            (
                remedy,
                WRITTEN_REMEDIES[remedy],
                [name for name in in_sets if in_sets[name] == remedy],
            )
            for remedy in IN_SETS[fault]
        ],
    }
