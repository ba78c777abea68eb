"""What an hour of play is expected to win for the house."""

from fractions import Fraction

from django import forms
from django.utils.translation import gettext_lazy as _

from tables.blackjack.house.house_rules import House
from tables.blackjack.money import Amount
from tables.lib.amounts import AmountField, display_amount

from ..settings.fields import WholeNumberField
from .edges import Edge

MOST_HANDS = 10_000
_USUAL_HANDS = 200
_USUAL_BET_IN_MINIMUMS = 5


def usual_pace(house: House) -> dict[str, object]:
    bet = min(_USUAL_BET_IN_MINIMUMS * house.limits.least, house.limits.most)
    return {"average_bet": display_amount(bet), "hands_per_hour": _USUAL_HANDS}


class PaceForm(forms.Form):
    """No part of the rules: a fault here stops nothing from being published."""

    use_required_attribute = False

    average_bet = AmountField(label=_("Average bet"), required=False)
    hands_per_hour = WholeNumberField(label=_("Hands per hour"), required=False)

    def clean_average_bet(self) -> Amount:
        bet: Amount | None = self.cleaned_data["average_bet"]
        if bet is None or bet <= 0:
            raise forms.ValidationError(_("Enter an average bet of more than zero."))
        return bet

    def clean_hands_per_hour(self) -> int:
        hands = self.cleaned_data["hands_per_hour"]
        if not isinstance(hands, int) or not 1 <= hands <= MOST_HANDS:
            message = _("Enter the hands per hour as a whole number from 1 to %(most)s.")
            raise forms.ValidationError(message, params={"most": f"{MOST_HANDS:,}"})
        return hands

    @property
    def staked(self) -> Amount:
        bet: Amount = self.cleaned_data["average_bet"]
        hands: int = self.cleaned_data["hands_per_hour"]
        return bet * hands

    def win_at(self, edge: Edge) -> Amount:
        return round(self.staked * Fraction(edge.percent) / 100)
