"""Fields that tidy what people type. Whether it is allowed is for the engine to say."""

import re
from typing import Any

from django import forms

from tables.blackjack.formats.spelling import half_width, tidy_odds

_WHOLE_NUMBER = re.compile(r"([0-9]{1,9})\s*%?")


class OddsField(forms.Field):
    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"autocomplete": "off", "autocapitalize": "off", "maxlength": 30}

    def to_python(self, value: Any) -> str:
        return tidy_odds(str(value or ""))


class WholeNumberField(forms.Field):
    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        if isinstance(widget, forms.TextInput):
            return {"inputmode": "numeric", "autocomplete": "off", "maxlength": 10}
        return {}

    def to_python(self, value: Any) -> int | str:
        text = "" if value is None else half_width(str(value)).strip()
        parts = _WHOLE_NUMBER.fullmatch(text)
        return int(parts[1]) if parts else text
