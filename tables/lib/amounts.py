"""Amounts as people read and type them. An amount is whole hundredths of a chip."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

# Commas only in groups of three: "7,5" could be seven and a half, and is not guessed at.
_TYPED = re.compile(r"([-+]?)([0-9]{0,15}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4})(?:\.([0-9]{0,2}))?")
_MINUS = "−"
# What a Japanese keyboard gives. Not NFKC, which would also read "5²" as 52.
_TO_ASCII = str.maketrans(f"０１２３４５６７８９＋－ー{_MINUS}，、．。", "0123456789+---,,..")


def display_amount(amount: int, *, signed: bool = False) -> str:
    """100000 is "1,000" and 750 is "7.50"."""
    whole, fraction = divmod(abs(amount), 100)
    sign = _MINUS if amount < 0 else "+" if signed and amount else ""
    return f"{sign}{whole:,}.{fraction:02}" if fraction else f"{sign}{whole:,}"


def read_typed_amount(typed: str) -> int | None:
    """Accepts full-width digits and thousands separators. None if it cannot be read."""
    parts = _TYPED.fullmatch(typed.translate(_TO_ASCII).strip())
    if parts is None:
        return None
    sign, whole, fraction = parts.groups("")
    if not whole and not fraction:
        return None
    return int(sign + whole.replace(",", "") + fraction.ljust(2, "0"))


class AmountField(forms.Field):
    """Cleans to hundredths, or to None when left empty."""

    default_error_messages = {
        "invalid": _("Enter an amount in digits, with at most two decimals, such as 25 or 7.50.")
    }

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"inputmode": "decimal", "autocomplete": "off", "maxlength": 24}

    def prepare_value(self, value: Any) -> Any:
        return display_amount(value) if isinstance(value, int) else value

    def to_python(self, value: Any) -> int | None:
        if value is None or not str(value).strip():
            return None
        amount = read_typed_amount(str(value))
        if amount is None:
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        return amount
