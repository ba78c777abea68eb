"""What the editor and the history call the settings of a house's procedure."""

from django.utils.translation import gettext_lazy as _

from tables.blackjack.house.irregularities import OUTSIDE_LIMITS
from tables.wording.irregularities import IRREGULARITIES, SET_NAMES, WRITTEN_REMEDIES

from .labels import Setting

PROCEDURE_SETTINGS = {
    "pay_order": Setting(
        _("Order of taking and paying"),
        _("Either way, from the dealer’s right to left."),
        {"in_turn": _("Each hand in turn"), "losers_first": _("All losing hands first")},
    ),
    "surrender_signal": Setting(
        _("How a player surrenders"),
        choices={"line": _("By drawing a line behind the bet"), "spoken": _("By saying so")},
    ),
    "mended_by": Setting(
        _("When something goes wrong"),
        _("The floor is always called after settlement, and where no remedy is set."),
        {
            "floor": _("The dealer stops and calls the floor first"),
            "dealer": _("The dealer applies the remedy"),
        },
    ),
    "remedy_set": Setting(
        _("Set of remedies"),
        _(
            "Cutcard’s summaries of ARSD 20:18:15:28, which was not read whole, and of Japan’s "
            "enforcement rules as of 2024-04-01. No regulator has approved either."
        ),
        SET_NAMES,
    ),
    **{
        str(fault): Setting(
            IRREGULARITIES[fault], choices={remedy: WRITTEN_REMEDIES[remedy] for remedy in remedies}
        )
        for fault, remedies in OUTSIDE_LIMITS.items()
    },
}
