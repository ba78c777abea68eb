"""The chips that a stake lies in, by which its payout is made."""

from collections.abc import Mapping

from tables.blackjack.house.cage import by_colour
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.paying import is_paid_properly
from tables.blackjack.house.working import stake_of
from tables.blackjack.money import Amount
from tables.blackjack.round import Round
from tables.blackjack.steps import Settlement, Wager
from trainer.dealing.notation import Stack

from .places import Place, place_settled_by

# What the players put down, where a plan says. Real players' bets lie in the fewest chips.
Placed = Mapping[Place, Stack]


def as_placed(house: House, placed: Placed, place: Place, amount: Amount) -> Stack:
    """A split or a double matches the bet chip for chip."""
    alike = (placed.get(place, ()), placed.get(place.opening_bet, ()))
    return next((chips for chips in alike if stake_of(chips) == amount), house.chips.stack(amount))


def chips_staked(house: House, placed: Placed, round: Round, step: Settlement) -> Stack:
    """A double lies beside its bet, and is counted with it."""
    bet, double = _stacks_staked(house, placed, round, step)
    return by_colour((*bet, *double))


def pays_properly(
    house: House, placed: Placed, round: Round, step: Settlement, chips: Stack
) -> bool:
    bet, double = _stacks_staked(house, placed, round, step)
    return is_paid_properly(house, bet, chips, double)


def _stacks_staked(
    house: House, placed: Placed, round: Round, step: Settlement
) -> tuple[Stack, Stack]:
    bet, place = round.spot(step.spot).bettor(step.bettor).bet, place_settled_by(step)
    if step.wager is Wager.HAND and step.stake > bet:
        double = as_placed(house, placed, place, step.stake - bet)
        return as_placed(house, placed, place, bet), double
    return as_placed(house, placed, place, step.stake), ()
