from random import Random

from tables.blackjack.cards import DECK

from ..drills.bets import choose_bet
from ..drills.simulated_players import SensiblePlayer
from ..models import Shift
from ..seat.moves import Place
from ..seat.plan import Plan
from ..seat.planting import rehearse


def prepare(shift: Shift, random: Random) -> None:
    """Fills `shift.carried`, and does anything slow, before the shift is saved."""


def next_plan(shift: Shift, number: int, random: Random) -> Plan:
    """Inside the write lock. It may change `shift.carried`, which the caller saves."""
    house = shift.rule_version.house
    spots = range(1, shift.options["players"] + 1)
    stakes = {Place(n): choose_bet(house, house.rules.blackjack_pays, random) for n in spots}
    plan = Plan(tuple(random.choices(DECK, k=120)), stakes, burn=house.burn * (number == 1))
    return rehearse(house, plan, SensiblePlayer(random))[0]


def names_at(shift: Shift) -> dict[int, str]:
    """What the felt calls the player at each spot."""
    return {}
