"""The block for the totals that may double: a usual range, or a box ticked for each."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.blackjack.house.house_rules import House
from tables.blackjack.rules import DOUBLE_TOTALS
from tables.wording.sentences import list_text

from .block import Path, Setting
from .typed import Typed, field_at

_LISTED = "listed"
_BOXES = {
    field_at("double_on", total): total
    for total in range(DOUBLE_TOTALS.least, DOUBLE_TOTALS.most + 1)
}


class DoubleOn(Setting):
    template = "houserules/blocks/double_on.html"

    def fields(self) -> dict[str, forms.Field]:
        boxes = {
            name: forms.BooleanField(label=str(total), required=False)
            for name, total in _BOXES.items()
        }
        return {**super().fields(), **boxes}

    def control(self) -> forms.Field:
        choices = [*self.words.items(), (_LISTED, _("Hard totals of your choice"))]
        return forms.Field(widget=forms.RadioSelect(choices=choices))

    def initial(self, house: House) -> dict[str, object]:
        value = self.value(house)
        if not isinstance(value, tuple):
            return super().initial(house)
        return {self.name: _LISTED, **{name: total in value for name, total in _BOXES.items()}}

    def written(self, typed: Typed) -> dict[Path, object]:
        if typed.values.get(self.name) != _LISTED:
            return super().written(typed)
        return {self.path: [total for name, total in _BOXES.items() if typed.values.get(name)]}

    def context(self, form: forms.Form) -> dict[str, Any]:
        return {"field": form[self.name], "totals": [form[name] for name in _BOXES]}

    def in_words(self, house: House) -> str:
        value = self.value(house)
        if isinstance(value, tuple):
            return gettext("Hard %(totals)s") % {"totals": list_text(value)}
        return super().in_words(house)
