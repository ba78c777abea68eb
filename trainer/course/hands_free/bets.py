"""The payout skills' questions in one sentence, for someone who is not looking at the screen."""

from collections.abc import Callable, Container
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import Share, stake_of
from tables.blackjack.money import Odds, parse_amount
from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.steps import Pay
from tables.wording.names import OUTCOMES
from tables.wording.sentences import in_a_row
from tables.wording.side_bets import SIDE_BET_WORDS, line_name, side_bet_words
from trainer.dealing.currency import money, with_money
from trainer.dealing.notation import Json, Stack, read_piles
from trainer.drills.course import Course
from trainer.drills.exhibits.basic import piles_text
from trainer.drills.skill import Kind, Question, Skill
from trainer.drills.skills.payouts.blackjack_payout import AtChosenOdds, BlackjackPayout
from trainer.drills.skills.payouts.payout_skill import PayoutSkill
from trainer.drills.skills.payouts.side_deals import Deal
from trainer.drills.skills.payouts.spot import PlayedSpot


class SpokenBet(NamedTuple):
    """`bet` and `payout` are what is said, and `chips` make the `amount`, which is the key."""

    bet: str
    payout: str
    amount: str
    chips: Stack


def _in_chips(house: House, sentence: str, chips: Stack) -> str:
    return sentence % {"amount": money(house, stake_of(chips)), "chips": piles_text(house, chips)}


def _the_bet(house: House, chips: Stack) -> str:
    return _in_chips(house, _("The bet is %(amount)s, in %(chips)s."), chips)


def _at_odds(winner: object, odds: Odds) -> str:
    """A voice would read "3:2" as a time of day."""
    words = {"winner": winner, "profit": odds.profit, "stake": odds.stake}
    return _("%(winner)s, at %(profit)s to %(stake)s.") % words


def _blackjack(house: House, skill: Skill, given: Json) -> str:
    chips = read_piles(given["chips"])
    hand = (
        _at_odds(_("Blackjack"), skill.chosen)
        if isinstance(skill, AtChosenOdds)
        else _("A blackjack.")
    )
    return in_a_row(hand, _the_bet(house, chips))


def _insurance(house: House, skill: Skill, given: Json) -> str:
    chips = read_piles(given["insurance"])
    sentence = _("Insurance wins. The insurance is %(amount)s, in %(chips)s.")
    return _in_chips(house, sentence, chips)


def _even_money(house: House, skill: Skill, given: Json) -> str:
    spot = PlayedSpot.read(house, given)
    if spot.hands[0].stakes[0].took_even_money:
        hand = _("A blackjack takes even money.")
    else:
        hand = _("A blackjack declined even money, and you have no blackjack.")
    return in_a_row(hand, _the_bet(house, spot.bet))


def _surrender(house: House, skill: Skill, given: Json) -> str:
    bet = _the_bet(house, PlayedSpot.read(house, given).bet)
    return in_a_row(_("A surrender."), bet, _("What goes back?"))


def _double(house: House, skill: Skill, given: Json) -> str:
    spot = PlayedSpot.read(house, given)
    double = _in_chips(house, _("The double is %(amount)s, in %(chips)s."), spot.double)
    if spot.double == spot.bet:
        double = _("It is doubled in full.")
    return in_a_row(_("A double wins."), _the_bet(house, spot.bet), double)


def _premium(house: House, skill: Skill, given: Json) -> str:
    spot = PlayedSpot.read(house, given)
    [paid] = spot.settlements
    assert isinstance(paid, Pay)
    hand = _at_odds(OUTCOMES[paid.outcome], paid.odds)
    return in_a_row(hand, _the_bet(house, spot.bet))


def _side_bet(house: House, skill: Skill, given: Json) -> str:
    deal = Deal.read(house, given)
    line = deal.lines[0]
    wins = _("%(side_bet)s wins.") % {"side_bet": side_bet_words(deal.bet).name}
    odds = _at_odds(line_name(deal.bet, line.name), line.pays)
    return in_a_row(wins, odds, _the_bet(house, deal.stake))


_BLACKJACKS = {kind.name for kind in BlackjackPayout.kinds}
# For each skill, the kinds that ask for one sum on one hand, and how they are told.
_TOLD: dict[str, tuple[Container[str], Callable[[House, Skill, Json], str]]] = {
    "blackjack-payout": (_BLACKJACKS, _blackjack),
    "three-to-two": (_BLACKJACKS, _blackjack),
    "six-to-five": (_BLACKJACKS, _blackjack),
    "insurance": ({"pays_one_colour", "pays_mixed", "pays_for_less"}, _insurance),
    "even-money": (
        {"taken_one_colour", "declined_one_colour", "taken_mixed", "declined_mixed"},
        _even_money,
    ),
    "surrender": ({"even_pile", "odd_pile", "mixed", "awkward", "rounded"}, _surrender),
    "doubles-splits": ({"double_wins", "double_for_less"}, _double),
    "premium-hands": ({*PREMIUMS, "mixed"}, _premium),
    "side-bets": ({*SIDE_BET_WORDS, "house_built", "mixed", "awkward"}, _side_bet),
}


def is_hands_free(skill: Skill) -> bool:
    return skill.name in _TOLD


def kinds_to_say(course: Course, skill: Skill) -> list[Kind]:
    names = _TOLD[skill.name][0] if is_hands_free(skill) else ()
    return [kind for kind in course.kinds(skill) if kind.name in names]


def spoken_bet(house: House, skill: Skill, question: Question) -> SpokenBet:
    chips = skill.proper_chips(house, question)
    assert chips and isinstance(skill, PayoutSkill)
    is_won = skill.share(question.kind) is Share.WINNINGS
    label = _("Pay %(amount)s") if is_won else _("The player gets back %(amount)s")
    amount = with_money(house, label, amount=parse_amount(question.key))
    payout = _("%(payout)s, in %(chips)s.") % {"payout": amount, "chips": piles_text(house, chips)}
    return SpokenBet(_TOLD[skill.name][1](house, skill, question.given), payout, amount, chips)
