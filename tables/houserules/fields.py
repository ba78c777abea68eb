"""Fields that tidy what people type. Whether it is allowed is for the engine to say."""

import re
import unicodedata
from typing import Any

from django import forms

_ODDS = re.compile(r"([0-9]+)\s*(?:[:/∶・]|to|対)\s*([0-9]+)", re.IGNORECASE)
_WHOLE_NUMBER = re.compile(r"([0-9]{1,9})\s*%?")


def _half_width(typed: object) -> str:
    return "" if typed is None else unicodedata.normalize("NFKC", str(typed)).strip()


def tidy_odds(typed: str) -> str:
    """Gives "3:2" for "３：２", "3 to 2", "3/2" and "3対2". Other text is left to be refused."""
    text = _half_width(typed)
    parts = _ODDS.fullmatch(text)
    return f"{parts[1]}:{parts[2]}" if parts else text


class OddsField(forms.Field):
    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"autocomplete": "off", "autocapitalize": "off", "maxlength": 30}

    def to_python(self, value: Any) -> str:
        return tidy_odds(value or "")


class WholeNumberField(forms.Field):
    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        if isinstance(widget, forms.TextInput):
            return {"inputmode": "numeric", "autocomplete": "off", "maxlength": 10}
        return {}

    def to_python(self, value: Any) -> int | str:
        text = _half_width(value)
        parts = _WHOLE_NUMBER.fullmatch(text)
        return int(parts[1]) if parts else text
