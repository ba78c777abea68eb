"""What a dealer calls to the floor, when, and whether the dealer then waits."""

from collections.abc import Mapping

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from tables.blackjack.house.conduct import ALERT, APPROVAL, FloorCall

from .calls import Spoken, house_call

OCCASIONS: dict[FloorCall, StrOrPromise] = {
    FloorCall.CHANGE: _("Changing a chip for smaller ones"),
    FloorCall.BUY_IN: _("Selling chips for cash"),
    FloorCall.COLOR_UP: _("Changing chips for larger ones"),
    FloorCall.FOREIGN_CHIPS: _("Another casino’s chips"),
    FloorCall.BET_AT_LIMIT: _("A bet at the table’s maximum"),
    FloorCall.DOUBLE_FOR_LESS: _("A double for less than the bet"),
    FloorCall.DOUBLE_HARD_12: _("A double on hard 12"),
    FloorCall.SHUFFLE: _("Starting a shuffle"),
}
CALL_KINDS: dict[str, StrOrPromise] = {
    ALERT: pgettext_lazy("a call to the floor", "Alert"),
    APPROVAL: pgettext_lazy("a call to the floor", "Approval"),
}
CALL_KIND_MEANINGS: dict[str, StrOrPromise] = {
    ALERT: _("Call it and go on"),
    APPROVAL: _("Call it and wait for the floor"),
}
# Translators: give each call's reading in kana, then its meaning in brackets.
_SPOKEN = {
    FloorCall.CHANGE: Spoken("Chip change", pgettext_lazy("call", "Chip change")),
    FloorCall.BUY_IN: Spoken("Buy-in", pgettext_lazy("call", "Buy-in")),
    FloorCall.COLOR_UP: Spoken("Colour up", pgettext_lazy("call", "Colour up")),
    FloorCall.FOREIGN_CHIPS: Spoken("Foreign chips", pgettext_lazy("call", "Foreign chips")),
    FloorCall.BET_AT_LIMIT: Spoken("Table maximum", pgettext_lazy("call", "Table maximum")),
    FloorCall.DOUBLE_FOR_LESS: Spoken("Double for less", pgettext_lazy("call", "Double for less")),
    FloorCall.DOUBLE_HARD_12: Spoken("Doubling hard 12", pgettext_lazy("call", "Doubling hard 12")),
}


def floor_call(call: FloorCall, reworded: Mapping[str, str]) -> Spoken:
    """The shuffle is also called to the table, so a house may have reworded it."""
    return house_call(call, reworded) if call == FloorCall.SHUFFLE else _SPOKEN[call]
