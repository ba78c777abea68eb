"""The editor's sections, in order."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tables.blackjack.premiums import PREMIUMS


class Group(NamedTuple):
    anchor: str
    title: StrOrPromise
    settings: tuple[str, ...]
    help: StrOrPromise = ""


GROUPS = (
    Group(
        "bets",
        _("Bets and payouts"),
        ("min_bet", "max_bet", "bet_step", "blackjack_pays", "insurance", "even_money"),
    ),
    Group("shoe", _("The shoe"), ("decks", "burn", "penetration")),
    Group("dealer", _("The dealer"), ("dealer_hits_soft_17", "hole_card", "blackjack_takes")),
    Group("doubling", _("Doubling"), ("double_on", "double_for_less", "double_after_split")),
    Group(
        "splitting",
        _("Splitting"),
        ("max_split_hands", "split_by", "resplit_aces", "hit_split_aces"),
    ),
    Group(
        "surrendering",
        _("Surrender"),
        ("surrender", "surrender_against_ace"),
        _("A player gives up a hand and gets half the bet back."),
    ),
    Group(
        "premiums",
        _("Premium hands"),
        (*PREMIUMS, "premiums_on"),
        _("Paid at once, whatever the dealer has. They can give the players the edge."),
    ),
    Group(
        "side-bets",
        _("Side bets"),
        ("side_bets",),
        _("Settled after the deal, at the best line that the cards make."),
    ),
    Group("chips", _("Chips"), ("smallest_chip", "rounding", "currency", "chips")),
    Group(
        "clocks",
        _("Clocks"),
        ("bet_seconds", "turn_seconds"),
        _("A table follows these unless it has clocks of its own."),
    ),
    Group(
        "calls",
        _("The dealer’s calls"),
        ("calls",),
        _("Type your house’s wording. A call left empty keeps the standard one."),
    ),
    Group(
        "floor-calls",
        _("Calls to the floor"),
        ("floor_calls",),
        _("After an alert the dealer goes on. For an approval the dealer waits for the floor."),
    ),
    Group(
        "procedure",
        _("Dealing procedure"),
        ("pay_order", "surrender_signal", "under_minimum", "over_maximum"),
        _("What your dealers are taught. None of it changes the odds."),
    ),
    Group(
        "irregularities",
        _("Irregularities"),
        ("mended_by", "remedy_set", "remedies"),
        _("Choose a set of remedies, then change any that your house handles differently."),
    ),
)
