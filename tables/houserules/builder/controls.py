"""The control for each condition of a line. Its fields are named within the line."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from tables.blackjack.conditions import Span
from tables.blackjack.formats.kinds import WholeNumber
from tables.blackjack.side_bets.written import CONDITIONS, COUNTS, MATCHES, TOTALS

_TICKED = "on"
_RANGE_END = "_to"

Menu = Iterable[tuple[object, object]]


def _numbers(kind: WholeNumber) -> Menu:
    return [(number, number) for number in range(kind.least, kind.most + 1)]


class Control:
    """Of a condition that takes no value: a line that has it says only that."""

    def __init__(self, key: str, label: StrOrPromise, help: StrOrPromise = "") -> None:
        self.key, self.label, self.help = key, label, help

    def fields(self) -> dict[str, forms.Field]:
        return {self.key: forms.Field(label=self.label, initial=_TICKED, widget=forms.HiddenInput)}

    def shown(self, value: Any) -> dict[str, object]:
        return {self.key: _TICKED}

    def written(self, values: Mapping[str, Any]) -> object:
        """As the engine reads it."""
        return values[self.key] == _TICKED or values[self.key]


class _Choice(Control):
    def __init__(self, key: str, label: StrOrPromise, menu: Menu, usual: object) -> None:
        super().__init__(key, label)
        self.menu, self.usual = list(menu), usual

    def fields(self) -> dict[str, forms.Field]:
        select = forms.Select(choices=self.menu)
        return {self.key: forms.Field(label=self.label, initial=self.usual, widget=select)}

    def shown(self, value: Any) -> dict[str, object]:
        return {self.key: value}

    def written(self, values: Mapping[str, Any]) -> object:
        return CONDITIONS[self.key].tidy(values[self.key])


class _Range(_Choice):
    """One number, or with a second all from the first to that."""

    def fields(self) -> dict[str, forms.Field]:
        select = forms.Select(choices=[("", "—"), *self.menu])
        label = pgettext_lazy("between the ends of a range", "to")
        end = forms.Field(label=label, required=False, widget=select)
        return {**super().fields(), self.key + _RANGE_END: end}

    def shown(self, value: Span) -> dict[str, object]:
        end = "" if value.least == value.most else value.most
        return {self.key: value.least, self.key + _RANGE_END: end}

    def written(self, values: Mapping[str, Any]) -> object:
        least = values[self.key]
        return CONDITIONS[self.key].tidy([least, values.get(self.key + _RANGE_END, least)])


class _Ranks(Control):
    def fields(self) -> dict[str, forms.Field]:
        hints = {"autocomplete": "off", "autocapitalize": "characters", "maxlength": 40}
        field = forms.CharField(
            label=self.label,
            widget=forms.TextInput({**hints, "spellcheck": "false", "placeholder": "Q Q"}),
            error_messages={"required": _("Type the ranks, such as Q Q or 6 7 8.")},
        )
        return {self.key: field}

    def shown(self, value: str) -> dict[str, object]:
        return {self.key: " ".join(value).replace("T", "10")}

    def written(self, values: Mapping[str, Any]) -> object:
        return CONDITIONS[self.key].tidy(values[self.key])


_SUITS = {"S": _("♠ Spades"), "H": _("♥ Hearts"), "D": _("♦ Diamonds"), "C": _("♣ Clubs")}
_KINDS = {2: _("A pair"), 3: _("Three of a kind")}
CONTROLS = {
    control.key: control
    for control in (
        _Range("total", _("Total"), _numbers(TOTALS), 20),
        _Range("count", _("Number of cards"), _numbers(COUNTS), 3),
        Control("straight", _("Straight"), _("An ace is high or low, but K-A-2 does not count.")),
        _Choice("matches", _("Cards of the up card’s rank"), _numbers(MATCHES), 1),
        _Choice("suited_matches", _("Cards identical to the up card"), _numbers(MATCHES), 1),
        _Ranks(
            "ranks",
            _("Certain ranks"),
            _("From A, 2 to 10, J, Q and K. A suit or a colour then applies only to these cards."),
        ),
        _Choice("of_a_kind", _("Cards of one rank"), _KINDS.items(), 2),
        _Choice("suit", _("A certain suit"), _SUITS.items(), "H"),
        Control("same_suit", _("Same suit")),
        Control("same_color", _("Same colour")),
        Control("dealer_blackjack", _("The dealer has blackjack")),
    )
}


def control_for(key: str) -> Control:
    """An unknown condition is shown too, so that it can be refused by name and removed."""
    return CONTROLS.get(key) or Control(key, key)
