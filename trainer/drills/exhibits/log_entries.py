"""A log's entries that name an amount, told with the house's currency sign and any rounding."""

from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Act, Action, Answer, Bet, Offer
from tables.blackjack.round import Move, Round
from tables.blackjack.steps import Pay, Settlement, Take, Wager
from tables.wording.names import OUTCOMES, WAGERS
from tables.wording.story import spot_name
from trainer.dealing.currency import money

from ..payouts.steps import rounding_of
from .basic import labelled


def told_in_money(house: House, round: Round, move: Move) -> str:
    """Empty for an entry without an amount."""
    match move:
        case Bet():
            words = _("bets %(amount)s.")
        case Answer(offer=Offer.INSURANCE, accept=True):
            words = _("insures for %(amount)s.")
        case Act(action=Action.DOUBLE):
            words = _("doubles for %(amount)s.")
        case Settlement():
            return _settled(house, round, move)
        case _:
            return ""
    return labelled(spot_name(move.spot), words % {"amount": money(house, move.amount or 0)})


def _settled(house: House, round: Round, step: Settlement) -> str:
    who, is_hand = spot_name(step.spot), step.wager is Wager.HAND
    if is_hand and len(round.spot(step.spot).hands) > 1:
        who = _("%(who)s, hand %(number)s") % {"who": who, "number": step.hand + 1}
    if isinstance(step, Pay):
        words = _("%(reason)s. Wins %(amount)s on a stake of %(stake)s.")
    elif not isinstance(step, Take):
        words = _("%(reason)s. The stake of %(stake)s is returned.")
    elif step.amount == step.stake:
        words = _("%(reason)s. The stake of %(stake)s is taken.")
    else:
        words = _("%(reason)s. %(amount)s of the %(stake)s staked is taken.")
    told = {
        "reason": OUTCOMES[step.outcome] if is_hand else WAGERS[step.wager],
        "stake": money(house, step.stake),
        "amount": money(house, abs(step.net)),
    }
    return labelled(who, " ".join([words % told, *rounding_of(house, step)]))
