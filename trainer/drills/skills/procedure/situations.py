"""Situations at the table, each an instance of one irregularity."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from tables.blackjack.cards import DECK
from tables.blackjack.house.features import makes_offer
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.irregularities import Irregularity
from tables.blackjack.money import Amount
from tables.blackjack.moves import Offer

_I = Irregularity
# A full table that splits and draws can use this many cards in a round.
_CARDS_IN_A_LONG_ROUND = 30

Amounts = Callable[[House, Amount], dict[str, Amount]]
AMOUNT_LABELS: dict[str, StrOrPromise] = {
    "bet": pgettext_lazy("a stake", "Bet"),
    "at_close": _("At the close"),
    "now": pgettext_lazy("a bet", "Now"),
    "double": _("Double"),
    "split": _("Split"),
    "insurance": _("Insurance"),
    "paid": pgettext_lazy("chips on the felt", "Paid"),
}


class Mishap(NamedTuple):
    """`cards` is a pattern for `sketch`. `amounts` makes the chips from an ordinary bet."""

    irregularity: Irregularity
    words: StrOrPromise
    cards: str = ""
    amounts: Amounts = lambda house, bet: {}
    gone_too_far: bool = False
    is_possible: Callable[[House], bool] = lambda house: True


def _top_chip(house: House, bet: Amount) -> Amount:
    return house.chips.stack(bet)[-1].value


def _raised(house: House, bet: Amount) -> dict[str, Amount]:
    return {"at_close": bet, "now": bet + _top_chip(house, bet)}


def _cut(house: House, bet: Amount) -> dict[str, Amount]:
    return {"at_close": bet, "now": bet - _top_chip(house, bet)}


def _double_too_large(house: House, bet: Amount) -> dict[str, Amount]:
    return {"bet": bet, "double": bet + house.bet_step}


def _insurance_too_large(house: House, bet: Amount) -> dict[str, Amount]:
    over = house.bet_step if house.rules.insurance_limit == "full" else 0
    return {"bet": bet, "insurance": bet + over}


def _can_run_out(house: House) -> bool:
    behind_cut_card = house.rules.decks * len(DECK) * (100 - house.penetration) // 100
    return house.shuffler == "shoe" and behind_cut_card < _CARDS_IN_A_LONG_ROUND


def _has_offer(house: House) -> bool:
    return makes_offer(house, Offer.INSURANCE) or makes_offer(house, Offer.EVEN_MONEY)


MISHAPS: dict[str, Mishap] = {
    "two_cards": Mishap(
        _I.TWO_CARDS, _("Two cards slide out of the shoe together. You saw which was first."), "xx"
    ),
    "two_cards_mixed": Mishap(
        _I.TWO_CARDS,
        _("Two cards fall out of the shoe together. Nobody can tell which was first."),
        "xx",
        gone_too_far=True,
    ),
    "shoe_runs_out": Mishap(
        _I.SHOE_RUNS_OUT,
        _("Spot 2 signals for a card, and the shoe is empty."),
        "h?|th|ts",
        is_possible=_can_run_out,
    ),
    "face_up": Mishap(_I.FACE_UP_CARD, _("The next card is lying face up in the shoe."), "m"),
    "unseen": Mishap(
        _I.UNSEEN_CARD,
        _("You draw a card for a player who had stood. Nobody has seen its face."),
        "x",
    ),
    "exposed": Mishap(
        _I.EXPOSED_CARD,
        _("You draw this card for a player who had stood, and all see it. Others have yet to act."),
        "m",
        is_possible=lambda house: house.rules.spots > 1,
    ),
    "improper_card": Mishap(
        _I.IMPROPER_CARD,
        _("Spot 2’s second card turns out to be from another pack, with a different back."),
        "h?|th|ts",
    ),
    "wrong_order": Mishap(
        _I.WRONG_ORDER,
        _("You dealt to spot 2 before spot 1. Nothing has happened since the deal."),
        "h?|th|ts",
    ),
    "wrong_order_played": Mishap(
        _I.WRONG_ORDER,
        _("You dealt to spot 2 before spot 1, and notice only after spot 1 has hit."),
        "h?|tss|th",
        gone_too_far=True,
    ),
    "no_card": Mishap(
        _I.NO_CARD, _("Spot 1 has a bet, but you passed it by both times in the deal."), "h?||th"
    ),
    "one_card": Mishap(
        _I.ONE_CARD, _("The deal is over, and you have missed spot 1’s second card."), "h?|m|th"
    ),
    "overdrawn": Mishap(
        _I.DEALER_OVERDRAWS,
        _("You should have stood on two cards, but drew a third and turned it up."),
        "ths",
        gone_too_far=True,
    ),
    "overdrawn_unseen": Mishap(
        _I.DEALER_OVERDRAWS,
        _("You should have stood on two cards, but drew a third. Nobody has seen its face."),
        "thx",
    ),
    "offer_missed": Mishap(
        _I.OFFER_MISSED,
        _("You forgot the offer that goes with an ace up. Nobody has seen your second card."),
        "A?|At|th",
        is_possible=_has_offer,
    ),
    "offer_missed_shown": Mishap(
        _I.OFFER_MISSED,
        _("You forgot the offer that goes with an ace up, and your second card is now showing."),
        "At|At|th",
        gone_too_far=True,
        is_possible=_has_offer,
    ),
    "hand_shown": Mishap(
        _I.DEALER_HAND_SHOWN,
        _("Your hole card flips over. Spot 1 has stood, and spot 2 has yet to act."),
        "ht|th|ts",
        is_possible=lambda house: house.rules.has_hole_card,
    ),
    "hand_skipped": Mishap(
        _I.HAND_SKIPPED,
        _("You passed spot 1 without letting it act, and spot 2 has drawn a card."),
        "h?|ts|tss",
    ),
    "bet_raised": Mishap(
        _I.BET_CHANGED, _("A player adds to the bet after seeing these cards."), "|tt", _raised
    ),
    "bet_cut": Mishap(
        _I.BET_CHANGED, _("A player takes from the bet after seeing these cards."), "|t6", _cut
    ),
    "double_too_large": Mishap(
        _I.WRONG_STAKE,
        _("You let this double through. The hand is not settled yet."),
        "|de",
        _double_too_large,
    ),
    "split_too_small": Mishap(
        _I.WRONG_STAKE,
        _("You accepted this stake for a split. The hands are not settled yet."),
        "|88",
        lambda house, bet: {"bet": bet, "split": bet - house.bet_step},
        is_possible=lambda house: house.rules.max_split_hands > 1,
    ),
    "insurance_too_large": Mishap(
        _I.WRONG_STAKE,
        _("You closed insurance with this on the line. It is not settled yet."),
        "A?",
        _insurance_too_large,
        is_possible=lambda house: house.rules.insurance,
    ),
    "under_minimum": Mishap(
        _I.UNDER_MINIMUM,
        _("You have already dealt to this bet."),
        "|th",
        lambda house, bet: {"bet": house.limits.least - house.rules.smallest_chip},
    ),
    "over_maximum": Mishap(
        _I.OVER_MAXIMUM,
        _("You have already dealt to this bet."),
        "|th",
        lambda house, bet: {"bet": house.limits.most + bet},
    ),
    "settled_improper_card": Mishap(
        _I.SETTLED_IMPROPER_CARD,
        _("The round is settled when you see that one of its cards is from another pack."),
        "t8|t9|t7",
    ),
    "settled_wrong_order": Mishap(
        _I.SETTLED_WRONG_ORDER,
        _("The round is settled when you learn that you dealt to spot 2 before spot 1."),
        "t8|t7|t9",
    ),
    "settled_bet_raised": Mishap(
        _I.SETTLED_BET_CHANGED,
        _("You have paid this hand when you learn that its bet was raised after the close."),
        "|tt",
        _raised,
    ),
    "settled_double": Mishap(
        _I.SETTLED_WRONG_STAKE,
        _("You have paid this double in full when you notice its size."),
        "|de",
        _double_too_large,
    ),
    "stake_taken": Mishap(
        _I.STAKE_TAKEN, _("The round is settled, and you took this player’s bet."), "t8|t9"
    ),
    "stake_left": Mishap(
        _I.STAKE_LEFT, _("The round is settled, and you left this player’s bet standing."), "t9|t8"
    ),
    "wrong_payout": Mishap(
        _I.WRONG_PAYOUT,
        _("The round is settled. This is what you paid on an ordinary win."),
        amounts=lambda house, bet: {"bet": bet, "paid": bet + house.bet_step},
    ),
}
