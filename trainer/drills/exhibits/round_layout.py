"""A round as it lies on the table. No hole card is given away."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tables.blackjack.cards import Card
from tables.blackjack.house.house_rules import House
from tables.blackjack.round import Hand, Round, Spot, Stage
from tables.blackjack.steps import DEALER, Collect, Pay, Peek, Settlement, Take, Wager
from tables.wording.names import WAGERS

from .basic import Cards, Chips, Layout, SpotShown


def dealer_cards(round: Round) -> tuple[Card | None, ...]:
    return (round.up_card, None) if round.hole_card_down else round.dealer


def settled_word(settlement: type[Settlement]) -> str:
    if issubclass(settlement, Pay):
        return pgettext("a settled bet", "Paid")
    return pgettext("a settled bet", "Taken") if issubclass(settlement, Take) else _("Push")


def layout_of(house: House, round: Round) -> Layout:
    """For the dealer's eyes: it says what a peek has found. A settled stake is off the table."""
    cards = () if Collect(DEALER) in round.log else dealer_cards(round)
    found = ""
    if round.hole_card_down and Peek() in round.log:
        has_one = round.dealer_has_blackjack
        found = _("Checked: blackjack") if has_one else _("Checked: no blackjack")
    return Layout(Cards(cards, caption=found), [_spot(house, round, spot) for spot in round.spots])


def _spot(house: House, round: Round, spot: Spot) -> SpotShown:
    if Collect(spot.number) in round.log:
        return SpotShown(spot.number, caption=_("Cards collected"))
    hands = [
        Cards(
            hand.cards,
            _("Hand %(number)s") % {"number": index + 1} if hand.is_split else "",
            _standing(round, spot, index, hand),
            hand.doubled and not hand.awaits_card,
        )
        for index, hand in enumerate(spot.hands)
        if hand.cards
    ]
    stakes = [("", hand.stake) for hand in spot.hands if hand.is_open]
    stakes += [(str(WAGERS[name]), stake) for name, stake in spot.side_bets.items()]
    if spot.insurance:
        stakes.append((str(WAGERS[Wager.INSURANCE]), spot.insurance))
    chips = [Chips(house.chips.stack(stake), "", name, is_spread=False) for name, stake in stakes]
    return SpotShown(spot.number, hands, chips)


def _standing(round: Round, spot: Spot, index: int, hand: Hand) -> str:
    for step in round.settlements:
        if (step.spot, step.hand, step.wager) == (spot.number, index, Wager.HAND):
            return settled_word(type(step))
    if hand.surrendered:
        return _("Surrendered")
    return _("Stood") if hand.stood and round.stage is Stage.PLAYERS else ""
