"""Reading a player's move from a request."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.blackjack.moves import Act, Action, Answer, Bet, Offer
from tables.blackjack.rules import SPOTS
from tables.blackjack.side_bets.bets import SIDE_BETS
from tables.lib.amounts import AmountField
from tables.live.service import Quote

_MOVES = (*Action, *Offer, *(f"no_{offer}" for offer in Offer))


def bet_field_name(spot: int, side_bet: str | None = None) -> str:
    return f"{side_bet or 'bet'}-{spot}"


def _spot_field(*, required: bool) -> forms.IntegerField:
    return forms.IntegerField(min_value=SPOTS[0], max_value=SPOTS[-1], required=required)


class SpotForm(forms.Form):
    spot = _spot_field(required=False)


class QuotingForm(forms.Form):
    window = forms.IntegerField()
    turn = forms.IntegerField()

    @property
    def quote(self) -> Quote:
        return Quote(self.cleaned_data["window"], self.cleaned_data["turn"])


class BetForm(QuotingForm):
    """A spot whose field is empty, or holds 0, sits the round out."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for spot in SPOTS:
            for name in (None, *SIDE_BETS):
                if (field := bet_field_name(spot, name)) in self.data or not self.is_bound:
                    self.fields[field] = AmountField(required=False)

    def clean(self) -> None:
        self.bets = []
        for spot in SPOTS:
            amount = self.cleaned_data.get(bet_field_name(spot))
            stakes = {name: self.cleaned_data.get(bet_field_name(spot, name)) for name in SIDE_BETS}
            side_bets = {name: stake for name, stake in stakes.items() if stake}
            if amount:
                self.bets.append(Bet(spot, amount, side_bets))
            elif side_bets and not self.errors:
                raise forms.ValidationError(
                    gettext("A side bet needs a main bet on spot %(spot)s.") % {"spot": spot}
                )


class ChoiceForm(QuotingForm):
    """`move` is an action, an offer to accept, or an offer with "no_" in front."""

    spot = _spot_field(required=True)
    # Not a ChoiceField, whose choices are copied for each form.
    move = forms.RegexField(rf"\A({'|'.join(_MOVES)})\Z")
    amount = AmountField(required=False)

    def clean_amount(self) -> int | None:
        # Left empty, a field for less would otherwise stake the full amount.
        amount: int | None = self.cleaned_data["amount"]
        if amount is None and "amount" in self.data:
            raise forms.ValidationError(_("Enter how much to stake."))
        return amount

    @property
    def chosen(self) -> Answer | Act:
        spot, move, amount = (self.cleaned_data[name] for name in ("spot", "move", "amount"))
        if move in tuple(Action):
            return Act(spot, Action(move), amount)
        return Answer(spot, Offer(move.removeprefix("no_")), not move.startswith("no_"), amount)
