"""Why a hand is not asked, and the rule that allows or bars each action when it is."""

from typing import assert_never

from django.utils.translation import gettext as _

from tables.blackjack.cards import BEST_TOTAL
from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Action
from tables.blackjack.options import Bar, Finished
from tables.blackjack.payouts import premiums_made
from tables.blackjack.round import Hand
from tables.blackjack.rules import Rules
from tables.blackjack.settling import bust_can_wait

from .names import OUTCOMES
from .premiums import drawn_for
from .rules import house_lines


def _on_soft_21(rules: Rules) -> str:
    return _("A soft 21 may only hit for %(premium)s, or stand") % {"premium": drawn_for(rules)}


def why_barred(house: House, bar: Bar) -> str:
    lines = house_lines(house)
    match bar:
        case Bar.ONE_CARD_FOR_SPLIT_ACES:
            return lines["hit_split_aces"]
        case Bar.MUST_HIT:
            return lines["must_hit_11"]
        case Bar.ON_21:
            return _on_soft_21(house.rules)
        case Bar.TOO_MANY_CARDS if house.rules.double_cards != 2:
            return _("Double only on two or three cards")
        case Bar.TOO_MANY_CARDS:
            return _("Double only on two cards")
        case Bar.AFTER_A_SPLIT:
            return lines["double_after_split"]
        case Bar.WRONG_TOTAL:
            return lines["double_on"]
        case Bar.NO_SPLITTING:
            return lines["split"]
        case Bar.NOT_A_PAIR:
            return _("Split only a pair")
        case Bar.RANKS_DIFFER:
            return _("Both cards count 10, but they differ in rank, and this house splits by rank")
        case Bar.MOST_HANDS:
            return _("The spot already has the most hands allowed")
        case Bar.ACES_SPLIT_ONCE:
            return lines["resplit_aces"]
        case Bar.NO_SURRENDER:
            return _("This house does not offer it")
        case Bar.NOT_THE_FIRST_ACTION:
            return _("Surrender only as a spot's first action")
        case Bar.AGAINST_AN_ACE:
            return lines["surrender"]
    assert_never(bar)


def why_allowed(house: House, hand: Hand, action: Action) -> str:
    match action:
        case Action.HIT if hand.total.best == BEST_TOTAL:
            return _on_soft_21(house.rules)
        case Action.HIT:
            return _("A hand under 21 may take a card")
        case Action.STAND if house.rules.must_hit_11:
            return _("A hand of 12 or more may stand")
        case Action.STAND:
            return _("A hand that is asked may always stand")
        case Action.DOUBLE:
            return house_lines(house)["double_on"]
        case Action.SPLIT:
            return house_lines(house)["resplit_aces" if hand.is_split_ace else "split"]
        case Action.SURRENDER:
            return _("This house allows it as a spot's first action")
    assert_never(action)


def why_finished(rules: Rules, hand: Hand, finished: Finished) -> str:
    match finished:
        case Finished.BUST if bust_can_wait(rules, hand):
            return _("The hand is bust, and takes no more cards.")
        case Finished.BUST:
            return _("The hand is bust, and is taken at once.")
        case Finished.PREMIUM:
            name = OUTCOMES[premiums_made(rules, hand)[0]]
            return _("The hand is %(name)s, and is paid at once.") % {"name": name}
        case Finished.BLACKJACK:
            return _("A blackjack takes no action.")
        case Finished.DOUBLED:
            return _("A doubled hand gets one card and no more.")
        case Finished.SPLIT_ACE:
            return _("A split ace gets one card, and is asked only if it may be split again.")
        case Finished.ON_21:
            return _("A hand of 21 stands without being asked.")
    assert_never(finished)
