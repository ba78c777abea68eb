"""A felt drawn compact, from the dealer's side, with spot 1 on the dealer's left."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tables.blackjack.cards import Card
from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import OWNER
from tables.blackjack.round import Round, Stage
from tables.blackjack.steps import Pay, Settlement, Take
from tables.felt.felt import Felt, ShownHand, ShownSpot
from tables.felt.of_round import dealers_felt
from tables.wording.sentences import labelled
from tables.wording.story import spot_name

from .basic import Cards, Chips, Picture


@dataclass(frozen=True)
class Layout(Picture):
    template = "layout"
    felt: Felt

    def text(self, house: House) -> str:
        dealer = self.felt.dealer
        lines = [labelled(_("Dealer"), as_cards(dealer).text(house))] if dealer.cards else []
        for spot in self.felt.spots:
            parts = [thing.text(house) for thing in (*cards_at(spot), *chips_at(spot))]
            told = " | ".join(filter(None, [*parts, spot.note]))
            lines.append(labelled(spot_name(spot.number), told))
        return "\n".join(lines)


def as_cards(hand: ShownHand) -> Cards:
    return Cards(hand.lying, hand.label, hand.note, hand.is_doubled)


def cards_at(spot: ShownSpot) -> list[Cards]:
    return [as_cards(hand) for hand in spot.hands if hand.cards]


def bettor_name(bettor: int) -> str:
    if bettor == OWNER:
        return pgettext("of a spot", "Owner")
    return _("Backer %(number)s") % {"number": bettor}


def chips_at(spot: ShownSpot) -> list[Chips]:
    """A stake beside the hands is named under its chips, unless it has a note over them.

    On a spot with backers, each stake says whose it is, and after a split which hand it is on.
    """
    on_hands = [(stake, hand.label) for hand in spot.hands for stake in hand.stakes]
    chips = []
    for stake, hand in (*on_hands, *((stake, "") for stake in spot.beside)):
        name = "" if stake.note else str(stake.name)
        over, under = (
            (bettor_name(stake.bettor), name or hand) if spot.backers else (stake.note, name)
        )
        chips += [Chips(stack, over, under, is_spread=False) for stack in stake.stacks]
    return chips


def layout_of_cards(dealer: Iterable[Card | None], *hands: Iterable[Card | None]) -> Layout:
    """With no chips, and a hand on each spot from the first."""
    spots = (
        ShownSpot(number, (hand,), note="" if hand.cards else _("No cards"))
        for number, hand in enumerate(map(ShownHand.of, hands), 1)
    )
    return Layout(Felt(ShownHand.of(dealer), tuple(spots)))


def layout_of(house: House, round: Round) -> Layout:
    """For the dealer's eyes: it says what a peek has found. A settled stake is off the table."""
    felt = dealers_felt(house, round, is_compact=True).with_spots(partial(_spot, round))
    if felt.peeked is not None:
        found = _("Checked: blackjack") if felt.peeked else _("Checked: no blackjack")
        felt = felt._replace(dealer=felt.dealer._replace(note=found))
    return Layout(felt)


def settled_word(settlement: type[Settlement]) -> str:
    if issubclass(settlement, Pay):
        return pgettext("a settled bet", "Paid")
    return pgettext("a settled bet", "Taken") if issubclass(settlement, Take) else _("Push")


def _spot(round: Round, spot: ShownSpot) -> ShownSpot:
    if not spot.hands:
        return spot._replace(note=_("Cards collected"))
    spot = spot._replace(hands=tuple(_hand(round, hand) for hand in spot.hands))
    return spot.with_stakes(lambda stake: stake._replace(stacks=()) if stake.settlement else stake)


def _hand(round: Round, shown: ShownHand) -> ShownHand:
    hand, standing = round.spot(shown.spot).hands[shown.number], ""
    if not hand.is_open and (settlement := shown.stakes[0].settlement):
        standing = settled_word(type(settlement))
    elif hand.surrendered:
        standing = _("Surrendered")
    elif hand.stood and round.stage is Stage.PLAYERS:
        standing = _("Stood")
    return shown._replace(
        label=_("Hand %(number)s") % {"number": shown.number + 1} if hand.is_split else "",
        note=standing,
        is_doubled=hand.doubled and not hand.awaits_card,
    )
