"""The moments at which a dealer makes each call."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from tables.blackjack.cards import parse_cards
from tables.blackjack.house.chips import Pile
from tables.blackjack.house.conduct import FloorCall
from tables.blackjack.house.features import makes_call
from tables.blackjack.house.house_rules import House
from tables.blackjack.money import Amount
from tables.blackjack.options import can_double_on
from tables.wording.floor_calls import OCCASIONS
from trainer.drills.exhibits.sketches import usual_bets

_BET = pgettext_lazy("a stake", "Bet")
_DOUBLE = _("Double")
_MOST_CHIPS_IN = 20


class Moment(NamedTuple):
    """`cards` is a pattern for `sketch`. `amounts` labels what `amounts_for` gives."""

    words: StrOrPromise
    cards: str = ""
    amounts: tuple[StrOrPromise, ...] = ()


MOMENTS: dict[str, Moment] = {
    "place_your_bets": Moment(
        _("The last round’s cards are put away, the shoe is ready, and the spots are empty.")
    ),
    "no_more_bets": Moment(_("Everybody has bet, and you are about to deal."), amounts=(_BET,)),
    "dealer_busts": Moment(_("The players have stood, and you have drawn these cards."), "t6m"),
    "dealer_pushes": Moment(_("The players have stood, and you have drawn these cards."), "t66"),
    "shuffle": Moment(_("The cut card came out in the round that you have just cleared away.")),
    "void": Moment(_("The floor rules that this round cannot go on."), "h?|ts"),
    "early_surrender": Moment(_("The deal is done, and you have not peeked yet."), "t?|t6"),
    "even_money": Moment(_("You turn to this player with an offer."), "A?|At"),
    "insurance": Moment(_("The deal is done, and no player has a blackjack."), "A?|th"),
    "insurance_closed": Moment(_("Every player has taken insurance or declined it."), "A?|th"),
    "no_blackjack": Moment(_("You have peeked, and the hole card is not an ace."), "t?|th"),
    "dealer_blackjack": Moment(_("Your second card is now face up."), "tA"),
    FloorCall.CHANGE: Moment(_("A player wants smaller chips for this.")),
    FloorCall.BUY_IN: Moment(_("A player lays cash on the felt and asks for chips.")),
    FloorCall.COLOR_UP: Moment(_("A player is leaving, and wants larger chips for these.")),
    FloorCall.FOREIGN_CHIPS: Moment(_("A player puts down chips from another casino.")),
    FloorCall.BET_AT_LIMIT: Moment(_("A player places this bet."), amounts=(_BET,)),
    FloorCall.DOUBLE_FOR_LESS: Moment(_("A player doubles like this."), "|d", (_BET, _DOUBLE)),
    FloorCall.DOUBLE_HARD_12: Moment(_("A player doubles like this."), "|t2", (_BET, _DOUBLE)),
}
AFTER_EARLY_SURRENDER = _("Every player has already declined to surrender.")

WHEN: dict[str, StrOrPromise] = {
    "place_your_bets": _("Opening the betting"),
    "no_more_bets": _("Closing the betting, before the first card"),
    "early_surrender": _("Offering surrender, before the peek"),
    "even_money": _("To a blackjack, with an ace up"),
    "insurance": _("Opening insurance, with an ace up"),
    "insurance_closed": _("When everybody has answered on insurance"),
    "no_blackjack": _("When the peek finds no blackjack"),
    "dealer_blackjack": _("When your first two cards make 21"),
    "dealer_busts": _("When your hand goes over 21"),
    "dealer_pushes": _("When your hand is exactly 22"),
    "void": _("When a round is void"),
}


_NEEDS: dict[str, Callable[[House], bool]] = {
    FloorCall.CHANGE: lambda house: len(house.chips.values) > 1,
    FloorCall.COLOR_UP: lambda house: bool(_exchanges(house)),
    FloorCall.DOUBLE_FOR_LESS: lambda house: (
        house.rules.double_for_less and house.limits.most > house.rules.smallest_chip
    ),
    FloorCall.DOUBLE_HARD_12: lambda house: can_double_on(house.rules, parse_cards("TS 2H")),
}


def moment_for(house: House, call: str) -> Moment:
    """The usual one, unless the house's rules would make it untrue."""
    rules, usual = house.rules, MOMENTS[call]
    if call == "dealer_busts" and rules.dealer_22 == "push":
        return usual._replace(cards="t6h")
    if call == "no_blackjack" and not rules.always_peeks:
        return Moment(_("You have peeked, and the hole card does not count 10."), "A?|th")
    if call == "early_surrender" and not rules.always_peeks:
        return usual._replace(cards="A?|t6")
    if call == "even_money" and rules.even_money_against_ten:
        return usual._replace(cards="t?|At")
    return usual


def when_called(house: House, call: str) -> StrOrPromise:
    if call == "dealer_busts" and house.rules.dealer_22 == "push":
        return _("When your hand is 23 or more")
    if call == "even_money" and house.rules.even_money_against_ten:
        return _("To a blackjack, with an ace or a ten up")
    return WHEN[call] if call in WHEN else OCCASIONS[FloorCall(call)]


def is_made(house: House, call: str) -> bool:
    return _NEEDS[call](house) if call in _NEEDS else makes_call(house, call)


def _exchanges(house: House) -> list[tuple[Amount, Amount]]:
    """A chip, and a larger one that no more than a stack of it comes to."""
    values = house.chips.values
    return [
        (small, large)
        for small in values
        for large in values
        if large % small == 0 and 1 < large // small <= _MOST_CHIPS_IN
    ]


def chips_for(house: House, call: str, random: Random) -> list[Pile]:
    """What a player hands in to be changed."""
    if call == FloorCall.CHANGE:
        return [Pile(random.choice(house.chips.values[1:]), 1)]
    if call != FloorCall.COLOR_UP:
        return []
    small, large = random.choice(_exchanges(house))
    each = large // small
    return [Pile(small, each * random.randint(1, _MOST_CHIPS_IN // each))]


def amounts_for(house: House, call: str, random: Random) -> list[Amount] | None:
    # A bet at the maximum would be a call of its own.
    bets = [bet for bet in usual_bets(house) if bet < house.limits.most] or [house.limits.most]
    bet, chip = random.choice(bets), house.rules.smallest_chip
    match call:
        case "no_more_bets":
            return [bet]
        case FloorCall.BET_AT_LIMIT:
            return [house.limits.most]
        case FloorCall.DOUBLE_HARD_12:
            return [bet, bet]
        case FloorCall.DOUBLE_FOR_LESS:
            return [bet, bet // chip // 2 * chip] if bet > chip else None
    return []
