from typing import Any
from uuid import uuid4

from django import forms
from django.utils.translation import gettext_lazy as _

from tables.lib.amounts import AmountField, display_amount

LARGEST_ADJUSTMENT = 1_000_000_000_00


class AdjustmentForm(forms.Form):
    amount = AmountField(
        label=_("Amount"),
        help_text=_("Chips to add. Put a minus sign in front to take chips away."),
    )
    reason = forms.CharField(
        label=_("Reason"), max_length=200, help_text=_("The player sees this on their statement.")
    )
    key = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A phone's number pad has no minus sign.
        del self.fields["amount"].widget.attrs["inputmode"]

    def clean_amount(self) -> int:
        amount: int = self.cleaned_data["amount"]
        if amount == 0:
            raise forms.ValidationError(_("An adjustment of zero changes nothing."))
        if abs(amount) > LARGEST_ADJUSTMENT:
            message = _("An adjustment may be at most %(most)s.")
            raise forms.ValidationError(message % {"most": display_amount(LARGEST_ADJUSTMENT)})
        return amount
