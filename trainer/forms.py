from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.amounts import AmountField
from tables.blackjack.money import format_amount

from .currency import without_sign


class MoneyField(AmountField):
    currency = ""

    def to_python(self, value: Any) -> int | None:
        return super().to_python(without_sign(value or "", self.currency))


class WinningsForm(forms.Form):
    answer = MoneyField(
        label=_("Winnings, without the stake"),
        error_messages={"required": _("Type the winnings first.")},
        widget=forms.TextInput(
            {
                "autofocus": True,
                "enterkeyhint": "go",
                # Focus lands here, so this is how a screen reader hears what has changed.
                "aria-describedby": "answer-errors verdict question",
            }
        ),
    )

    def __init__(self, data: QueryDict | None = None, currency: str = "") -> None:
        super().__init__(data)
        cast(MoneyField, self.fields["answer"]).currency = currency

    def clean_answer(self) -> str:
        amount = self.cleaned_data["answer"]
        if amount < 0:
            raise forms.ValidationError(gettext("Winnings cannot be less than zero."))
        return format_amount(amount)
