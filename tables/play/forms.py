"""Reading a player's move from a request."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.blackjack.moves import OWNER, Act, Action, Answer, Bet, Follow, Following, Offer
from tables.blackjack.rules import SPOTS
from tables.blackjack.side_bets.bets import SIDE_BETS, as_wager, as_written
from tables.lib.amounts import AmountField
from tables.live.service import Quote

_MOVES = (*Action, *Following, *Offer, *(f"no_{offer}" for offer in Offer))
_BET_FIELD = re.compile(
    rf"(?:bet|({'|'.join(SIDE_BETS)})|side-([a-z0-9_]+))-([{SPOTS[0]}-{SPOTS[-1]}])"
)


def bet_field_name(spot: int, side_bet: str | None = None) -> str:
    """It is an id on the page too, and a house may call its own side bet "bet" or "sit"."""
    if side_bet and side_bet not in SIDE_BETS:
        return f"side-{as_written(side_bet)}-{spot}"
    return f"{side_bet or 'bet'}-{spot}"


def _spot_field(*, required: bool) -> forms.IntegerField:
    return forms.IntegerField(min_value=SPOTS[0], max_value=SPOTS[-1], required=required)


class SpotForm(forms.Form):
    spot = _spot_field(required=False)


class BehindForm(forms.Form):
    spot = _spot_field(required=True)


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
        self._side_fields: dict[int, dict[str, str]] = {spot: {} for spot in SPOTS}
        for found in filter(None, map(_BET_FIELD.fullmatch, self.data)):
            self.fields[found[0]] = AmountField(required=False)
            if name := found[1] or found[2]:
                self._side_fields[int(found[3])][as_wager(name)] = found[0]

    def clean(self) -> None:
        self.bets = []
        for spot, fields in self._side_fields.items():
            amount = self.cleaned_data.get(bet_field_name(spot))
            stakes = {name: self.cleaned_data.get(field) for name, field in fields.items()}
            side_bets = {name: stake for name, stake in stakes.items() if stake}
            if amount:
                self.bets.append(Bet(spot, amount, side_bets))
            elif side_bets and not self.errors:
                raise forms.ValidationError(
                    gettext("A side bet needs a main bet on spot %(spot)s.") % {"spot": spot}
                )


class ChoiceForm(QuotingForm):
    """`move` is an action, a backer's answer, an offer to accept, or one with "no_" in front."""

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
    def chosen(self) -> Answer | Act | Follow:
        """The table knows which of the spot's bettors the player is."""
        spot, move, amount = (self.cleaned_data[name] for name in ("spot", "move", "amount"))
        if move in tuple(Action):
            return Act(spot, Action(move), amount)
        if move in tuple(Following):
            return Follow(spot, OWNER, Following(move), amount)
        return Answer(spot, Offer(move.removeprefix("no_")), not move.startswith("no_"), amount)
