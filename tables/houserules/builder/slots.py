"""The fields of one built bet and of one of its lines.

A field is named like "bets-2-5-pays". Those numbers only set the order, and may have gaps. A bet,
a line or a condition exists if the form has a field of it.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tables.blackjack.errors import BlackjackError
from tables.blackjack.moves import StakeRange
from tables.blackjack.side_bets.bets import (
    MOST_LINES,
    MOST_SIDE_BETS,
    Line,
    LooksAt,
    SideBet,
    as_written,
)
from tables.blackjack.side_bets.written import LONGEST_TITLE, SIDE_BET_TABLES, given_in
from tables.lib.amounts import AmountField
from tables.wording.side_bets import CARDS_LOOKED_AT, side_bet_words

from ..settings.fields import OddsField
from ..settings.typed import Typed, field_at
from .controls import CONTROLS, Control, control_for
from .naming import stock_title, title_to_store

# For a bet that is read only to be looked at.
ANY_NAME = "built"
_FIELD = re.compile(r"bets-([1-9][0-9]{0,3})-(?:([1-9][0-9]{0,3})-([\w -]{1,40})|[a-z]+)")
# A form with more than a house may have is refused, so it need not be read to its end.
_BETS_READ, _LINES_READ, _CONDITIONS_READ = 2 * MOST_SIDE_BETS, 2 * MOST_LINES, 2 * len(CONTROLS)
_CONDITION_OF = {name: key for key, control in CONTROLS.items() for name in control.fields()}
_ANY_ODDS, _ANY_CONDITION = {"pays": "1:1"}, {"same_color": True}


def _short_text(label: Any, help: Any = "") -> forms.Field:
    hints = {"autocomplete": "off", "maxlength": LONGEST_TITLE}
    return forms.CharField(
        label=label, help_text=help, required=False, widget=forms.TextInput(hints)
    )


@dataclass(frozen=True)
class _Slot:
    """The field called `name` is never typed in: it carries the faults of the whole."""

    name: str

    def at(self, part: str | int) -> str:
        return field_at(self.name, part)

    def _named(self, parts: Mapping[str, Any]) -> dict[str, Any]:
        return {self.at(part): item for part, item in parts.items()}

    def _with_carrier(self, fields: Mapping[str, forms.Field]) -> dict[str, forms.Field]:
        return {self.name: forms.Field(label="", required=False), **self._named(fields)}

    def _values(self, typed: Typed) -> dict[str, Any]:
        start = self.at("")
        own = (name for name in typed.values if name.startswith(start))
        return {name.removeprefix(start): typed.values[name] for name in own}


@dataclass(frozen=True)
class LineSlot(_Slot):
    conditions: tuple[str, ...] = ()

    @property
    def controls(self) -> list[Control]:
        return list(map(control_for, self.conditions))

    def fields(self) -> dict[str, forms.Field]:
        fields = {key: field for each in self.controls for key, field in each.fields().items()}
        missing = {"required": _("Give this line its odds, such as 5:1.")}
        fields["pays"] = OddsField(label=_("Odds"), error_messages=missing)
        fields["pays"].widget.attrs["placeholder"] = _("Odds")
        fields["name"] = _short_text(_("Name of the line (optional)"))
        return self._with_carrier(fields)

    def initial(self, line: Line) -> dict[str, object]:
        values: dict[str, object] = {"pays": str(line.pays), "name": line.title}
        for key, value in given_in(line.conditions).items():
            values |= CONTROLS[key].shown(value)
        return self._named(values)

    def has_sound_conditions(self, typed: Typed) -> bool:
        return typed.set_aside.isdisjoint([self.name, *map(self.at, self.conditions)])

    def read(self, typed: Typed, cards: object) -> Line | None:
        """If its conditions are sound. Its odds may be a stand-in."""
        if not self.has_sound_conditions(typed):
            return None
        written = {ANY_NAME: {"cards": cards, "lines": [self.written(typed)]}}
        try:
            bet: SideBet = SIDE_BET_TABLES.read(written)[ANY_NAME]
        except BlackjackError:
            return None
        return bet.lines[0]

    def written(self, typed: Typed) -> dict[str, object]:
        """With a stand-in for whatever has been refused."""
        values = self._values(typed)
        given = {each.key: each.written(values) for each in self.controls if each.key in values}
        if not given and not self.has_sound_conditions(typed):
            given = dict(_ANY_CONDITION)
        return _ANY_ODDS | {key: values[key] for key in ("name", "pays") if key in values} | given


@dataclass(frozen=True)
class BetSlot(_Slot):
    lines: tuple[LineSlot, ...] = ()

    def fields(self) -> dict[str, forms.Field]:
        own = {
            "key": forms.CharField(required=False, widget=forms.HiddenInput),
            "stock": forms.CharField(required=False, widget=forms.HiddenInput),
            "title": _short_text(
                pgettext_lazy("of a side bet", "Title"),
                _("Left empty, it is worded from the conditions."),
            ),
            "cards": forms.Field(
                label=_("Cards that it looks at"),
                initial=LooksAt.TWO.value,
                widget=forms.RadioSelect(choices=list(CARDS_LOOKED_AT.items())),
            ),
            "min": AmountField(label=_("Minimum stake"), required=False),
            "max": AmountField(label=_("Maximum stake"), required=False),
        }
        of_lines = {name: field for line in self.lines for name, field in line.fields().items()}
        return self._with_carrier(own) | of_lines

    def initial(self, bet: SideBet, limits: StakeRange | None = None) -> dict[str, object]:
        """Without limits it is a new bet, which has no name yet."""
        title = str(side_bet_words(bet).name) if bet.title else ""
        own: dict[str, object] = {"title": title, "stock": stock_title(bet.title)}
        own["cards"] = bet.cards.value
        if limits:
            own |= {"key": as_written(bet.name), "min": limits.least, "max": limits.most}
        values = self._named(own)
        for number, line in enumerate(bet.lines, 1):
            values |= LineSlot(self.at(number)).initial(line)
        return values

    def title(self, typed: Typed) -> str:
        title, stock = (typed.values.get(self.at(part), "") for part in ("title", "stock"))
        return title_to_store(title, stock)

    def written(self, typed: Typed) -> dict[str, object]:
        lines = [line.written(typed) for line in self.lines]
        if self.name in typed.set_aside:
            lines = lines[:MOST_LINES] or [{**_ANY_ODDS, **_ANY_CONDITION}]
        cards = typed.values.get(self.at("cards"), LooksAt.TWO_AND_UP.value)
        return {"title": self.title(typed), "cards": cards, "lines": lines}


def slots_in(names: Iterable[str]) -> list[BetSlot]:
    bets: dict[int, dict[int, set[str]]] = {}
    for bet, line, part in (found.groups() for found in map(_FIELD.fullmatch, names) if found):
        lines = bets.setdefault(int(bet), {})
        if line:
            lines.setdefault(int(line), set()).add(part)
    return [
        BetSlot(
            field_at("bets", bet),
            tuple(
                LineSlot(field_at("bets", bet, line), _conditions_among(parts))
                for line, parts in sorted(lines.items())[:_LINES_READ]
            ),
        )
        for bet, lines in sorted(bets.items())[:_BETS_READ]
    ]


def _conditions_among(parts: set[str]) -> tuple[str, ...]:
    keys = {_CONDITION_OF.get(part, part) for part in parts - {"name", "pays"}}
    known = [key for key in CONTROLS if key in keys]
    return (*known, *sorted(keys - CONTROLS.keys()))[:_CONDITIONS_READ]
