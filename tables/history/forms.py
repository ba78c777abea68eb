from django import forms
from django.utils.translation import gettext_lazy as _

from tables.blackjack.money import HUNDREDTHS
from tables.lib.amounts import read_typed_amount
from tables.models import Round


class FindRoundForm(forms.Form):
    """Cleans `round` to the round of that number."""

    round = forms.CharField(
        label=_("Find any round by its number"),
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
    )

    def clean_round(self) -> Round:
        typed = read_typed_amount(self.cleaned_data["round"].lstrip("#＃"))
        if typed is None or typed < 0 or typed % HUNDREDTHS:
            raise forms.ValidationError(_("Enter a round’s number in digits, such as 125."))
        number = typed // HUNDREDTHS
        found = Round.objects.filter(pk=number).first()
        if found is None:
            raise forms.ValidationError(
                _("There is no round %(number)s."), params={"number": number}
            )
        return found
