"""Which chips a payout is made in: colour for colour, or the fewest.

One way is taught, but dealers have several. Chips pass if, below each colour, they hold no more
than one of those ways does: what marks a poor payout is needless small change.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from ..money import HUNDREDTHS, Amount
from .cage import betting_chip, by_colour, made_from, playing_chips
from .chips import FULL_STACK, Pile
from .house_rules import House
from .working import stake_of

Piles = tuple[Pile, ...]
Maker = Callable[[Amount], Piles]

# Nobody is taught to size into a bet more often than this, or to slide out more chips at once.
_MOST_SIZED_IN = 2
_MOST_CHIPS = 2 * FULL_STACK
# Some dealers size into a bet at 3:1 too.
_SOMETIMES_SIZED_IN = 3
_RACK = 5 * FULL_STACK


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


class Part(NamedTuple):
    """What one stack adds to a sum. If the method does not bind it, any dealer's way will do."""

    bet: Piles
    amount: Amount
    is_bound: bool = True


def payment_for(house: House, bet: Iterable[Pile], amount: Amount) -> Payment:
    """The way to teach. Where either will do that is colour for colour, as beginners learn it."""
    in_colour = colour_for_colour(house, by_colour(bet), amount)
    if house.procedure.pay_method != "fewest" and _is_practical(in_colour):
        return in_colour
    return Payment(in_colour.bet, 0, house.chips.stack(amount))


def colour_for_colour(house: House, bet: Piles, amount: Amount) -> Payment:
    """Each colour wins what it can in its own: at 3:2, two get three. The rest is change."""
    times, over = divmod(amount, stake_of(bet))
    own = _in_own_colours(_without_small_change(house, bet), over, stake_of(bet))
    return Payment(bet, times, by_colour((*own, *house.chips.stack(over - stake_of(own)))))


def is_paid_properly(
    house: House, bet: Iterable[Pile], chips: Iterable[Pile], double: Piles = ()
) -> bool:
    """Whether a dealer at this house could pay that much on that bet in these chips."""
    paid = by_colour(chips)
    return is_made_properly(house, parts_of(house, by_colour(bet), double, stake_of(paid)), paid)


def parts_of(house: House, bet: Piles, double: Piles, amount: Amount) -> list[Part]:
    """A double lies beside its bet, and each stack may be paid by itself."""
    on_double = amount * stake_of(double) // stake_of((*bet, *double))
    on_double -= on_double % house.chips.values[0]
    return [Part(bet, amount - on_double), *([Part(double, on_double)] if double else [])]


def is_made_properly(house: House, parts: Sequence[Part], chips: Piles) -> bool:
    """For a sum over several stacks, which may be paid each in its own way or all as one."""
    as_one = Part(by_colour(pile for part in parts for pile in part.bet), stake_of(chips))
    return _is_made_of(house, parts, chips) or (
        len(parts) > 1 and _is_made_of(house, [as_one], chips)
    )


def is_in_fewest(house: House, chips: Piles) -> bool:
    return _count(chips) <= _count(house.chips.stack(stake_of(chips)))


def buy_in_chips(house: House, amount: Amount) -> Piles:
    """The way to teach: chips to bet with, unless they would be a heap."""
    chips = playing_chips(house, amount, house.chips.values)
    is_handy = _count(chips) <= _MOST_CHIPS and is_fit_to_bet_with(house, chips)
    return chips if is_handy else house.chips.stack(amount)


def is_fit_to_bet_with(house: House, chips: Piles) -> bool:
    """For a buy-in: at most a stack in chips too small for the table, and a rack in all."""
    too_small = _count(pile for pile in chips if pile.value < betting_chip(house))
    return (too_small <= FULL_STACK and _count(chips) <= _RACK) or is_in_fewest(house, chips)


def _count(piles: Iterable[Pile]) -> int:
    return sum(pile.chips for pile in piles)


def _below(value: Amount, piles: Piles) -> Amount:
    return sum(chip * count for chip, count in piles if chip < value)


def _is_practical(in_colour: Payment) -> bool:
    return 0 < in_colour.times <= _MOST_SIZED_IN and _count(in_colour.chips) <= _MOST_CHIPS


def _without_small_change(house: House, bet: Piles) -> Piles:
    """Chips too small for the table are change, unless the bet is built on them."""
    lowest = betting_chip(house)
    return tuple(pile for pile in bet if (pile.amount if pile == bet[0] else pile.value) >= lowest)


def _in_own_colours(piles: Piles, amount: Amount, stake: Amount) -> Piles:
    return tuple(Pile(value, count * amount // stake) for value, count in piles)


def _is_made_of(house: House, parts: Sequence[Part], chips: Piles) -> bool:
    matched = by_colour(pile for part in parts for pile in _to_be_matched(house, part))
    if any(dict(chips).get(value, 0) < count for value, count in matched):
        return False
    if is_in_fewest(house, chips):
        return True
    ways = [set(_ways_to_pay(house, part)) for part in parts]
    return all(
        _below(value, chips) <= sum(max(_below(value, way) for way in each) for each in ways)
        for value in house.chips.values[1:]
    )


def _to_be_matched(house: House, part: Part) -> Piles:
    if house.procedure.pay_method != "colour" or not part.is_bound:
        return ()
    taught = payment_for(house, part.bet, part.amount)
    return _without_small_change(house, taught.bet) * taught.times


def _ways_to_pay(house: House, part: Part) -> Iterator[Piles]:
    bet, amount = by_colour(part.bet), part.amount
    if house.procedure.pay_method == "fewest" and part.is_bound:
        yield from (house.chips.stack(amount), made_from(house.chips.values, amount))
        return
    yield from _ways_to_make(house, bet, amount)
    times, over = divmod(amount, stake_of(bet))
    if times <= _SOMETIMES_SIZED_IN:
        yield colour_for_colour(house, bet, amount).chips
        own = _in_own_colours(bet, over, stake_of(bet))
        rests = [(*own, *make(over - stake_of(own))) for make in _makers(house)]
        yield from ((*bet * times, *rest) for rest in (*rests, *_ways_to_make(house, bet, over)))
    if times > _MOST_SIZED_IN:
        yield from _with_chips_to_play(house, bet[-1].value, amount)


def _with_chips_to_play(house: House, lowest: Amount, amount: Amount) -> Iterator[Piles]:
    """At long odds, up to a stack may be in the bet's own colour or any higher one."""
    for value in house.chips.values:
        if lowest <= value <= amount:
            pile = Pile(value, min(amount // value, FULL_STACK))
            yield (pile, *house.chips.stack(amount - pile.amount))


def _ways_to_make(house: House, bet: Piles, amount: Amount) -> Iterator[Piles]:
    """Dealers make an amount as one sum, or for each colour apart, or for each chip."""
    for make in _makers(house):
        yield make(amount)
        yield from _in_shares(house, make, [Pile(pile.amount, 1) for pile in bet], amount)
    yield from _in_shares(house, house.chips.stack, bet, amount)


def _in_shares(house: House, make: Maker, units: Sequence[Pile], amount: Amount) -> Iterator[Piles]:
    """Each unit's share of the amount, with the total's rounding undone. None if that strays."""
    chip, stake = house.chips.values[0], stake_of(units)
    sign = -1 if house.rules.rounding == "down" else 1
    shares = [
        Pile(sign * (sign * value * amount // (stake * chip)) * chip, n) for value, n in units
    ]
    short = amount - stake_of(shares)
    if abs(short) <= chip:
        made = (Pile(value, count * n) for share, n in shares for value, count in make(share))
        yield (*made, *make(max(short, 0)))


def _makers(house: House) -> list[Maker]:
    """In the fewest chips, from the highest down, or with none of those that are there to halve."""
    values = house.chips.values
    halves = {value for lower, value in pairwise(values) if value % lower and 2 * value in values}
    plain = [value for value in values[1:] if value % HUNDREDTHS == 0 and value not in halves]
    return [
        house.chips.stack,
        partial(made_from, values),
        partial(_highest_first, values),
        partial(made_from, (values[0], *plain)),
    ]


def _highest_first(values: Sequence[Amount], amount: Amount) -> Piles:
    piles = []
    for value in reversed(values):
        count, amount = divmod(amount, value)
        piles.append(Pile(value, count))
    return by_colour(piles)
