"""How a payout came to be rounded: one sentence, or none if it was not."""

from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import Working, work_out
from tables.blackjack.money import HALF
from tables.blackjack.steps import Outcome, Pay, Settlement

from .currency import with_money


def rounding_in(house: House, working: Working) -> list[str]:
    if not working.is_rounded:
        return []
    if working.paid > working.exact:
        sentence = _("The smallest chip is %(chip)s, so %(exact)s is rounded up to %(paid)s.")
    else:
        sentence = _("The smallest chip is %(chip)s, so %(exact)s is rounded down to %(paid)s.")
    chip = house.rules.smallest_chip
    return [with_money(house, sentence, chip=chip, exact=working.exact, paid=working.paid)]


def rounding_of(house: House, step: Settlement) -> list[str]:
    """For a payout, or a surrender's refund."""
    if not isinstance(step, Pay) and step.outcome is not Outcome.SURRENDER:
        return []
    odds = step.odds if isinstance(step, Pay) else HALF
    return rounding_in(house, work_out(house.rules, house.chips.stack(step.stake), odds))
