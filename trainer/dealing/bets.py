"""Bets to practise on, in a house's own chips, within its limits and on its step."""

from collections.abc import Sequence
from enum import StrEnum, auto
from itertools import combinations
from random import Random

from tables.blackjack.house.cage import by_colour
from tables.blackjack.house.chips import FULL_STACK, Pile
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import may_need_rounding, stake_of, work_out
from tables.blackjack.money import EVENS, HUNDREDTHS, Amount, Odds
from tables.blackjack.moves import Bet

from .notation import Stack

HEIGHTS_TO_CHOOSE_FROM = 9
TRIES = 12


class Shape(StrEnum):
    """Every bet has one shape. Only ROUNDED needs rounding at the odds in question."""

    EVEN_PILE = auto()
    ODD_PILE = auto()
    TWO_COLOURS = auto()
    MANY_COLOURS = auto()
    HALF_CHIPS = auto()
    ODD_AMOUNT = auto()
    ROUNDED = auto()


ONE_COLOUR = (Shape.EVEN_PILE, Shape.ODD_PILE)
MIXED = (Shape.TWO_COLOURS, Shape.MANY_COLOURS)
AWKWARD = (Shape.HALF_CHIPS, Shape.ODD_AMOUNT)
# How many colours a shape has under any small change.
_COLOURS = {
    **dict.fromkeys(ONE_COLOUR, (1,)),
    Shape.TWO_COLOURS: (2,),
    Shape.MANY_COLOURS: (3, 4),
    **dict.fromkeys(AWKWARD, (1, 2)),
}


def choose_bet(house: House, odds: Odds, random: Random) -> Stack:
    """A bet of any shape. The highest chips come first, as they are stacked."""
    tried = (try_bet(house, tuple(Shape), random, odds) for _ in range(TRIES))
    return next((bet for bet in tried if bet), None) or _near_the_minimum(house, house.bets, random)


def place_bets(house: House, spots: int, random: Random, side_bet: str | None = None) -> list[Bet]:
    """On spots 1, 2, 3 and so on. Most of them also stake the least on `side_bet`."""
    bets = []
    for number in range(1, spots + 1):
        amount = stake_of(choose_bet(house, house.rules.blackjack_pays, random))
        sides = {}
        if side_bet and random.random() < 0.8:
            sides[side_bet] = house.side_bet_limits[side_bet].least
        bets.append(Bet(number, amount, sides))
    return bets


def place_with_backers(house: House, spots: int, backed: int, random: Random) -> list[Bet]:
    """As `place_bets`, with one backer or more behind the spot `backed`."""
    behind = place_bets(house, random.randrange(1, house.rules.bettors_per_spot), random)
    backing = [Bet(backed, bet.amount, bettor=number) for number, bet in enumerate(behind, 1)]
    return [*place_bets(house, spots, random), *backing]


def try_bet(
    house: House,
    shapes: Sequence[Shape],
    random: Random,
    odds: Odds = EVENS,
    stakes: range | None = None,
) -> Stack | None:
    """One try at a bet of one of these shapes. `stakes` replaces the table's opening bets."""
    stakes, shape = stakes or house.bets, random.choice(shapes)
    if shape is Shape.ROUNDED and not may_need_rounding(house.rules, stakes.step, odds):
        return None
    bet = _build(house, shape, stakes, random)
    if bet is None and _is_cramped(house, stakes):
        bet = _near_the_minimum(house, stakes, random)
    return bet if bet and _shape_of(house, bet, odds, stakes) is shape else None


def plain_bet(house: House, odds: Odds = EVENS, stakes: range | None = None) -> Stack:
    """For a lesson: a low bet of two colours that needs no rounding, if the house has one."""
    random = Random(0)
    for shapes in ((Shape.TWO_COLOURS,), tuple(Shape)):
        tried = [try_bet(house, shapes, random, odds, stakes) for _ in range(5 * TRIES)]
        if bets := sorted((bet for bet in tried if bet), key=stake_of):
            return min(bets[: len(bets) // 2 + 1], key=lambda bet: abs(_height(bet) - 4))
    return _near_the_minimum(house, stakes or house.bets, random)


def smaller_stake(house: House, limit: Amount, random: Random) -> Stack | None:
    """Less than `limit` but at least a fifth of it, in the chips that players bet with."""
    units = [value for value in betting_chips(house) if value < limit]
    if not units:
        return None
    unit = random.choice(units[-2:])
    amounts = range(unit, limit, unit)
    return house.chips.stack(random.choice(amounts[len(amounts) // 5 :]))


def _shape_of(house: House, bet: Stack, odds: Odds, stakes: range) -> Shape:
    if work_out(house.rules, bet, odds).is_rounded:
        return Shape.ROUNDED
    values, half = [pile.value for pile in bet], half_chip(house)
    if half in values:
        return Shape.HALF_CHIPS
    if len(bet) == 1:
        return Shape.ODD_PILE if bet[0].chips % 2 else Shape.EVEN_PILE
    if values[-1] < betting_chips(house, stakes)[0]:
        return Shape.ODD_AMOUNT
    return Shape.TWO_COLOURS if len(bet) == 2 else Shape.MANY_COLOURS


def half_chip(house: House) -> Amount | None:
    """The chip that is there to pay halves, as 2.50 is beside 5."""
    values = house.chips.values
    halves = [value for value in values if 2 * value in values]
    fractions = [value for value in halves if value % HUNDREDTHS and value > HUNDREDTHS]
    return max(fractions or [half for half in halves if half < house.limits.least], default=None)


def betting_chips(house: House, stakes: range | None = None) -> list[Amount]:
    """The chips that players bet with, as against small change, lowest first."""
    stakes, half = stakes or house.bets, half_chip(house)
    within = [value for value in house.chips.values if value <= stakes[-1]]
    lowest = min(_lowest_everyday_chip(house), stakes[0])
    return [value for value in within if value >= lowest and value != half] or within


def _lowest_everyday_chip(house: House) -> Amount:
    """The highest chip that the table's minimum covers, short of the highest in play."""
    values = [value for value in house.chips.values if value <= house.limits.most]
    covered = [value for value in values[:-1] if value <= house.limits.least]
    return max(covered, default=values[0])


def _height(bet: Stack) -> int:
    return sum(pile.chips for pile in bet)


def _build(house: House, shape: Shape, stakes: range, random: Random) -> Stack | None:
    """A base of one colour, with lower chips on top."""
    usual, half = betting_chips(house, stakes), half_chip(house)
    if shape is Shape.ROUNDED:
        shape = random.choice((Shape.ODD_PILE, *MIXED, *AWKWARD * 4))
    colours = _colours(usual, _COLOURS[shape], stakes[-1], random)
    if colours is None:
        return None
    *lower, base = colours
    lower.reverse()
    on_top = [Pile(value, random.randint(1, 4)) for value in lower]
    change = [value for value in house.chips.values if value < min([base, *lower])]
    if stakes.step % HUNDREDTHS == 0:
        # Nobody makes up a whole stake with coins. Two 2.50s may still stand for a 5.
        change = [value for value in change if value % HUNDREDTHS == 0 or value == half]
    if shape is Shape.HALF_CHIPS:
        if half is None or half not in change:
            return None
        on_top.append(Pile(half, random.randint(1, 3)))
        change = [value for value in change if value < half]
    elif shape is Shape.ODD_AMOUNT:
        small = [value for value in change if value < usual[0] and value != half]
        if not small:
            return None
        on_top.append(Pile(random.choice((small[-1], *small)), random.randint(1, 4)))
        # With nothing lower, more of the same: five 1s for a 5.
        change = [value for value in small if value < on_top[-1].value] or [on_top[-1].value]
    if shape in AWKWARD:
        on_top = list(by_colour([*on_top, *_up_to_the_step(on_top, change, stakes.step)]))
    return _on_a_base(base, on_top, stakes, random)


def _colours(
    values: Sequence[Amount], counts: Sequence[int], most: Amount, random: Random
) -> tuple[Amount, ...] | None:
    """Near in value, as players stack them. A base that leaves few heights comes up seldom."""
    choices = [
        chosen
        for count in counts
        for chosen in combinations(values, count)
        if sum(chosen) <= most and values.index(chosen[-1]) - values.index(chosen[0]) <= count
    ]
    heights = [min(most // chosen[-1], HEIGHTS_TO_CHOOSE_FROM) for chosen in choices]
    return random.choices(choices, heights)[0] if choices else None


def _up_to_the_step(piles: Sequence[Pile], change: Sequence[Amount], step: Amount) -> list[Pile]:
    """What brings small change back on to a table's step."""
    short = -stake_of(piles) % step
    fitting = [value for value in change if short and short % value == 0 and short < 5 * value]
    return [Pile(value, short // value) for value in fitting[-1:]]


def _on_a_base(base: Amount, on_top: Sequence[Pile], stakes: range, random: Random) -> Stack | None:
    """Enough chips of the base value to make a stake that is allowed, if any number does."""
    rest = stake_of(on_top)
    heights = [height for height in range(1, FULL_STACK + 1) if rest + height * base in stakes]
    if not heights:
        return None
    return (Pile(base, random.choice(heights[:HEIGHTS_TO_CHOOSE_FROM])), *on_top)


def _is_cramped(house: House, stakes: range) -> bool:
    """Limits so narrow, or chips so small, that stacking by colours may never fit."""
    highest = betting_chips(house, stakes)[-1]
    return stakes[-1] < 2 * stakes[0] or stakes[0] > HEIGHTS_TO_CHOOSE_FROM * highest


def _near_the_minimum(house: House, stakes: range, random: Random) -> Stack:
    return house.chips.stack(random.choice(stakes[:FULL_STACK]))
