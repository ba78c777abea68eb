"""The form that sets up a shift."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tables.blackjack.house.house_rules import House
from tables.blackjack.rules import SPOTS
from trainer.seat.dealing import Mode
from trainer.seat.options import MOST_ROUNDS, Crowd, Emphasis, Options

from .shares import Share
from .weighting import emphases_of

MODES_EXPLAINED = {
    Mode.GUIDED: _("Shows what is due, and why."),
    Mode.PRACTICE: _("Stops at a mistake, and lets you put it right."),
    Mode.AUDITION: _("Says nothing until the end, as in a table test."),
}
_ROUNDS = (1, 3, 5, 10, 20, MOST_ROUNDS)
_INCIDENTS = {
    0: pgettext_lazy("incidents", "None"),
    10: _("One round in ten"),
    25: _("One round in four"),
    50: _("One round in two"),
    100: _("Every round"),
}


def offer_players(form: forms.Form, house: House) -> None:
    """Keeps the form's `players` to the spots that the table has."""
    field, spots = form.fields["players"], house.rules.spots
    assert isinstance(field, forms.ChoiceField)
    field.choices = [(count, count) for count in house.rules.spot_numbers]
    form.initial["players"] = min(form.initial.get("players") or field.initial, spots)


class ModeForm(forms.Form):
    """What is chosen for an exercise too."""

    mode = forms.TypedChoiceField(choices=Mode.choices, coerce=Mode)
    share = forms.TypedChoiceField(
        label=pgettext_lazy("of a shift's work", "Your part"),
        help_text=_("The automatic dealer does the rest."),
        choices=Share.choices,
        coerce=Share,
        required=False,
        empty_value=Share.WHOLE,
    )
    routines = forms.BooleanField(
        label=_("Table routines: opening, shuffle, relief and closing"), required=False
    )


class StartForm(ModeForm):
    players = forms.TypedChoiceField(
        label=pgettext_lazy("how many", "Players"), choices=[(n, n) for n in SPOTS], coerce=int
    )
    rounds = forms.TypedChoiceField(
        label=pgettext_lazy("how many", "Rounds"), choices=[(n, n) for n in _ROUNDS], coerce=int
    )
    crowd = forms.TypedChoiceField(label=_("How they play"), choices=Crowd.choices, coerce=Crowd)
    incident_percent = forms.TypedChoiceField(
        label=_("Incidents"),
        help_text=_("Such as a late bet, a buy-in or a card face up in the shoe."),
        choices=list(_INCIDENTS.items()),
        coerce=int,
    )
    emphases = forms.TypedMultipleChoiceField(
        label=_("Weight the shoe toward"),
        coerce=Emphasis,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, house: House, mode: Mode, options: Options, data: QueryDict | None) -> None:
        share = Share.leaving(options.automatic)
        super().__init__(data, initial={"mode": mode, "share": share, **options.to_json()})
        offer_players(self, house)
        emphases = self.fields["emphases"]
        assert isinstance(emphases, forms.ChoiceField)
        emphases.choices = [(each, each.label) for each in emphases_of(house)]

    @property
    def has_unusual_choices(self) -> bool:
        """Among those that are folded away."""
        is_mixed = self["crowd"].value() == Crowd.MIXED
        return bool(self["emphases"].value() or not is_mixed or self.errors)

    @property
    def options(self) -> Options:
        chosen = self.cleaned_data
        return Options(
            chosen["players"],
            chosen["rounds"],
            chosen["crowd"],
            chosen["incident_percent"],
            tuple(each for each in Emphasis if each in chosen["emphases"]),
            chosen["share"].automatic,
            chosen["routines"],
        )
