"""Which chips a payout is made in: colour for colour, or the fewest."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from ..money import HUNDREDTHS, Amount
from .cage import betting_chip, by_colour, made_from
from .chips import FULL_STACK, Pile
from .house_rules import House
from .working import stake_of

Piles = tuple[Pile, ...]

# Nobody sizes into a bet more often than this, or slides out more chips at once.
_MOST_SIZED_IN = 2
_MOST_CHIPS = 2 * FULL_STACK


class Payment(NamedTuple):
    """The `bet` is matched chip for chip so many `times`, and the `rest` makes up the payout."""

    bet: Piles
    times: int
    rest: Piles

    @property
    def sized_in(self) -> Piles:
        return by_colour(self.bet * self.times)

    @property
    def chips(self) -> Piles:
        return by_colour((*self.sized_in, *self.rest))


def payment_for(house: House, bet: Iterable[Pile], amount: Amount) -> Payment:
    """The way to teach. Where either will do that is colour for colour, as beginners learn it."""
    in_colour = _colour_for_colour(house, by_colour(bet), amount)
    if house.procedure.pay_method != "fewest" and _is_practical(in_colour):
        return in_colour
    return Payment(in_colour.bet, 0, house.chips.stack(amount))


def is_paid_properly(house: House, bet: Iterable[Pile], chips: Iterable[Pile]) -> bool:
    """Whether a dealer at this house could pay that much on that bet in these chips."""
    method, paid = house.procedure.pay_method, by_colour(chips)
    amount = stake_of(paid)
    if method == "fewest":
        return is_in_fewest(house, paid)
    in_colour = _colour_for_colour(house, by_colour(bet), amount)
    rests = list(_ways_to_make_the_rest(house, in_colour))
    if method == "colour" and _is_practical(in_colour):
        rest = by_colour((*paid, *(Pile(value, -count) for value, count in in_colour.sized_in)))
        return all(pile.chips > 0 for pile in rest) and _has_no_more_change(house, rest, rests)
    ways = [by_colour((*in_colour.sized_in, *rest)) for rest in rests]
    if not _is_practical(in_colour):
        ways = [way for way in ways if _count(way) <= FULL_STACK]
    return _has_no_more_change(house, paid, [*ways, *_in_fewest(house, amount)])


def is_in_fewest(house: House, chips: Piles) -> bool:
    return _count(chips) <= _count(house.chips.stack(stake_of(chips)))


def is_fit_to_bet_with(house: House, chips: Piles) -> bool:
    """For a buy-in: at most a stack is in chips too small for the table."""
    return _count(pile for pile in chips if pile.value < betting_chip(house)) <= FULL_STACK


def _count(piles: Iterable[Pile]) -> int:
    return sum(pile.chips for pile in piles)


def _is_practical(in_colour: Payment) -> bool:
    return 0 < in_colour.times <= _MOST_SIZED_IN and _count(in_colour.chips) <= _MOST_CHIPS


def _colour_for_colour(house: House, bet: Piles, amount: Amount) -> Payment:
    """Each colour wins what it can in its own: at 3:2, two get three. The rest is change."""
    times, over = divmod(amount, stake_of(bet))
    own = [Pile(value, count * over // stake_of(bet)) for value, count in bet]
    return Payment(bet, times, by_colour((*own, *house.chips.stack(over - stake_of(own)))))


def _in_fewest(house: House, amount: Amount) -> list[Piles]:
    return [house.chips.stack(amount), made_from(house.chips.values, amount)]


def _ways_to_make_the_rest(house: House, in_colour: Payment) -> Iterator[Piles]:
    """Dealers make it as one sum, or for each colour apart, or for each chip."""
    over = stake_of(in_colour.rest)
    share = Fraction(over, stake_of(in_colour.bet))
    yield in_colour.rest
    yield from _in_fewest(house, over)
    each_colour = [(pile.amount * share, 1) for pile in in_colour.bet]
    each_chip = [(pile.value * share, pile.chips) for pile in in_colour.bet]
    for parts in (each_colour, each_chip):
        if all(part % house.chips.values[0] == 0 for part, _times in parts):
            yield by_colour(
                Pile(value, count * times)
                for part, times in parts
                for value, count in house.chips.stack(int(part))
            )


def _has_no_more_change(house: House, paid: Piles, ways: list[Piles]) -> bool:
    """Below each colour, no more is paid than in one of the ways, with its 2.50s or without."""
    ways = [*ways, *(_without_odd_chips(house, way) for way in ways)]
    return all(
        _below(value, paid) <= max(_below(value, way) for way in ways)
        for value in house.chips.values
    )


def _below(value: Amount, piles: Piles) -> Amount:
    return stake_of(pile for pile in piles if pile.value < value)


def _without_odd_chips(house: House, way: Piles) -> Piles:
    lowest, *higher = house.chips.values
    plain = [lowest, *(value for value in higher if value % HUNDREDTHS == 0)]
    odd = stake_of(pile for pile in way if pile.value not in plain)
    return by_colour((*(pile for pile in way if pile.value in plain), *made_from(plain, odd)))
