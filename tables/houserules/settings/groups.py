"""The editor's sections. Each setting names its own."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, eq=False)
class Group:
    anchor: str
    title: StrOrPromise
    help: StrOrPromise = ""
    is_rare: bool = False


GROUPS = (
    BETS := Group("bets", _("Bets and payouts")),
    SHOE := Group("shoe", _("The shoe")),
    DEALER := Group("dealer", _("The dealer")),
    DOUBLING := Group("doubling", _("Doubling")),
    SPLITTING := Group("splitting", _("Splitting")),
    SURRENDER := Group(
        "surrendering", _("Surrender"), _("A player gives up a hand and gets half the bet back.")
    ),
    PREMIUMS := Group(
        "premiums",
        _("Premium hands"),
        _("Paid at once, whatever the dealer has. They can give the players the edge."),
    ),
    SIDE_BETS := Group(
        "side-bets",
        _("Side bets"),
        _("Each is paid at the best line that its cards make."),
    ),
    CHIPS := Group("chips", _("Chips")),
    CLOCKS := Group(
        "clocks",
        _("Clocks"),
        _("A table follows these unless it has clocks of its own."),
        is_rare=True,
    ),
    CALLS := Group(
        "calls",
        _("The dealer’s calls"),
        _("Type your house’s wording. A call left empty keeps the standard one."),
        is_rare=True,
    ),
    FLOOR_CALLS := Group(
        "floor-calls",
        _("Calls to the floor"),
        _("After an alert the dealer goes on. For an approval the dealer waits for the floor."),
        is_rare=True,
    ),
    PROCEDURE := Group(
        "procedure",
        _("Dealing procedure"),
        _("What your dealers are taught. None of it changes the odds."),
        is_rare=True,
    ),
    ROUTINES := Group(
        "routines",
        _("Table routines"),
        _(
            "Your dealers are taught these checklists in this order. The standard ones are common "
            "practice, not law: check them against your own manual."
        ),
        is_rare=True,
    ),
    IRREGULARITIES := Group(
        "irregularities",
        _("Irregularities"),
        _("Choose a set of remedies, then change any that your house handles differently."),
        is_rare=True,
    ),
)
