from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.amounts import AmountField
from tables.blackjack.money import format_amount


class WinningsForm(forms.Form):
    answer = AmountField(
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

    def clean_answer(self) -> str:
        amount = self.cleaned_data["answer"]
        if amount < 0:
            raise forms.ValidationError(gettext("Winnings cannot be less than zero."))
        return format_amount(amount)
