"""What basic strategy answers to insurance and even money, in words."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

if TYPE_CHECKING:
    from tables.odds.analysis import Analysis


def offer_advice(analysis: "Analysis") -> list[str]:
    """A sentence for each that the rules offer. No fresh shoe makes insurance worth taking."""
    advice = []
    if analysis.insurance_edge_percent is not None:
        advice.append(_("Never take insurance."))
    if analysis.takes_even_money is not None:
        advice.append(
            _("Always take even money.")
            if analysis.takes_even_money
            else _("Never take even money.")
        )
    return advice
