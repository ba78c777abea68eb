from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from tables.models import DEALER_SECONDS
from tables.views.private import PrivateTableForm

from ..seat.dealing import Mode
from ..seat.fault_words import MODE_TITLES
from .service import MODES

PATIENCE = (30, DEALER_SECONDS, 120, 300)


def _patience() -> list[tuple[int, str]]:
    return [
        (count, ngettext("%(count)s second", "%(count)s seconds", count) % {"count": count})
        for count in PATIENCE
    ]


class ModeForm(forms.Form):
    mode = forms.TypedChoiceField(
        label=_("Mode"),
        choices=[(mode, MODE_TITLES[mode]) for mode in MODES],
        coerce=Mode,
        initial=Mode.PRACTICE,
        widget=forms.RadioSelect,
        help_text=_("Practice explains a mistake once it is made. Guided also shows what is due."),
    )


class ClassTableForm(ModeForm, PrivateTableForm):
    dealer_seconds = forms.TypedChoiceField(
        label=_("Time allowed for a move"),
        choices=_patience,
        coerce=int,
        initial=DEALER_SECONDS,
        help_text=_("If the dealer stalls for longer, the automatic dealer finishes the round."),
    )


class PassingForm(forms.Form):
    """With no trainee, the shoe goes to the automatic dealer."""

    trainee = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)
    at_once = forms.BooleanField(required=False)
