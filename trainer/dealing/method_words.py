"""The house's method of paying, in the words that the drills and the seat share."""

from django.utils.translation import gettext as _

from tables.blackjack.house.cage import betting_chip
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.paying import Payment
from tables.blackjack.house.working import stake_of
from tables.wording.sentences import in_a_row

from .currency import money, unbroken_piles


def method_line(house: House, may_be_long_odds: bool = False) -> str:
    """For a question. It is the same whatever the answer, so it gives nothing away."""
    method = house.procedure.pay_method
    if method == "fewest":
        return _("Pay in the fewest chips.")
    if method == "colour" and may_be_long_odds:
        return _("Colour for colour; long odds in the fewest chips.")
    if method == "colour":
        return _("Pay colour for colour.")
    if may_be_long_odds:
        return _("The fewest chips, or short odds colour for colour.")
    return _("Pay colour for colour, or in the fewest chips.")


def house_way(house: House) -> str:
    """What it is, and why."""
    return {
        "colour": _(
            "This house pays colour for colour, so that the player and the camera can check a "
            "payout against its bet."
        ),
        "fewest": _(
            "This house pays in the fewest chips, which are quick to check and spare the tray’s "
            "small ones."
        ),
        "either": _(
            "This house pays colour for colour or in the fewest chips, since either can be "
            "checked at a glance."
        ),
    }[house.procedure.pay_method]


def method_in_full(house: House, how: str = "") -> str:
    """All that a trainee is judged by. A lesson also says `how`."""
    if house.procedure.pay_method == "fewest":
        return in_a_row(house_way(house), how)
    limit = _("From 3:1 up, or past two stacks of chips, use the fewest.")
    return in_a_row(house_way(house), how, limit)


def way_for(house: House, payment: Payment) -> str:
    """The house's way, or the exception that this payout falls under."""
    if payment.times or house.procedure.pay_method == "fewest":
        return house_way(house)
    return _("A payout that cannot be sized in goes in few chips, which are quick to check.")


def how_to_pay(house: House, payment: Payment) -> str:
    if not payment.times:
        sentence = _("In the fewest chips, that is %(chips)s.")
        return sentence % {"chips": unbroken_piles(house, payment.chips)}
    told = {
        "chips": unbroken_piles(house, payment.sized_in),
        "amount": money(house, stake_of(payment.rest)),
        "rest": unbroken_piles(house, payment.rest),
    }
    is_once = payment.times == 1
    if not payment.rest:
        if is_once:
            return _("Size into the bet with %(chips)s.") % told
        return _("Size into the bet twice, with %(chips)s in all.") % told
    if is_once:
        return _("Size into the bet with %(chips)s, then add %(amount)s as %(rest)s.") % told
    sentence = _("Size into the bet twice, with %(chips)s in all, then add %(amount)s as %(rest)s.")
    return sentence % told


def buy_in_way(house: House) -> str:
    if betting_chip(house) == house.chips.values[0]:
        return _("The player needs chips to bet with, but never more than five stacks.")
    sentence = _(
        "The player needs chips to bet with: at most one stack of those under %(chip)s, and five "
        "stacks in all."
    )
    return sentence % {"chip": money(house, betting_chip(house))}
