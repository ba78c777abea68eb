"""What are these chips worth? From cut piles up to one mixed stack."""

from collections.abc import Iterator
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.house.cage import betting_chip, by_colour, whole_chips
from tables.blackjack.house.chips import FULL_STACK, Pile, cut_of
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import stake_of
from tables.blackjack.money import format_amount
from trainer.dealing.currency import money, with_money
from trainer.dealing.mistakes import Mistake, WrongAmount
from trainer.dealing.notation import Json, Stack, read_piles, write_piles
from trainer.drills.answers import Money
from trainer.drills.exhibits.basic import Chips, Exhibit, Row
from trainer.drills.exhibits.cage import CutPiles, Upright
from trainer.drills.exhibits.chip_film import cutting_down
from trainer.drills.skill import Explanation, Kind, Posed, Question

from .chip_counts import ChipSkill, count_working, miscounts, near_colours, pile_values

_UNCUT = ("plain_stack", "mixed_stack", "tall_stack", "small_chips", "dirty_stack")


def _mixed(house: House, colours: int, random: Random, least: int, most: int) -> list[Pile]:
    values = near_colours(whole_chips(house), colours, random)
    return [Pile(value, random.randint(least, most)) for value in values]


def _with_small_chips(house: House, random: Random) -> list[Pile]:
    whole = whole_chips(house)
    small = [value for value in house.chips.values if value not in whole]
    if not small:
        return []
    values = [*random.sample(whole[:3], 2), random.choice(small)]
    return list(by_colour(Pile(value, random.randint(1, 5)) for value in values))


def _out_of_order(house: House, random: Random) -> list[Pile]:
    """A higher chip lies hidden among lower ones."""
    values = near_colours(whole_chips(house), random.randint(2, 3), random)
    if not values:
        return []
    high, low, *lowest = values
    heights = [(low, 2, 5), (high, 1, 2), (low, 1, 4), *((value, 1, 4) for value in lowest)]
    return [Pile(value, random.randint(least, most)) for value, least, most in heights]


def _choose(house: House, kind: str, random: Random) -> list[Pile]:
    value = random.choice(whole_chips(house))
    cut = cut_of(value)
    match kind:
        case "whole_piles":
            return [Pile(value, cut * random.randint(1, FULL_STACK // cut))]
        case "odd_chips":
            return [Pile(value, cut * random.randint(1, 3) + random.randrange(1, cut))]
        case "two_colours":
            return _mixed(house, 2, random, 2, 14)
        case "three_colours":
            return _mixed(house, 3, random, 1, 9)
        case "full_stacks":
            return [Pile(value, FULL_STACK * random.randint(1, 4) + random.randint(0, 14))]
        case "plain_stack":
            return [Pile(value, random.randint(3, 12))]
        case "mixed_stack":
            return _mixed(house, random.randint(2, 3), random, 1, 4)
        case "tall_stack":
            piles = _mixed(house, random.randint(3, 4), random, 2, 7)
            return piles if 12 <= sum(pile.chips for pile in piles) <= FULL_STACK else []
        case "small_chips":
            return _with_small_chips(house, random)
    return _out_of_order(house, random)


def _in_full_stacks(pile: Pile) -> Exhibit:
    stacks, loose = divmod(pile.chips, FULL_STACK)
    full = Upright([[Pile(pile.value, FULL_STACK)]] * stacks, _("Full stacks of 20"))
    return Row([full, Chips([Pile(pile.value, loose)])]) if loose else full


def _to_cut_down(house: House) -> Stack:
    """One colour that is cut in fives and one that is cut in fours, if the house has both."""
    value = betting_chip(house)
    others = [chip for chip in whole_chips(house) if cut_of(chip) != cut_of(value)]
    nearest = sorted(others, key=lambda chip: max(chip, value) // min(chip, value))[:1]
    return by_colour(Pile(chip, 2 * cut_of(chip) + 1) for chip in (value, *nearest))


class ReadStack(ChipSkill):
    name = "read-stack"
    place = 10
    title = gettext_lazy("Read a stack")
    kinds = (
        Kind("whole_piles", 1, gettext_lazy("Whole piles")),
        Kind("odd_chips", 1, gettext_lazy("Piles and odd chips")),
        Kind("two_colours", 2, gettext_lazy("Two colours in piles")),
        Kind("three_colours", 2, gettext_lazy("Three colours in piles")),
        Kind("full_stacks", 2, gettext_lazy("Full stacks of 20")),
        Kind("plain_stack", 3, gettext_lazy("An uncut stack of one colour")),
        Kind("mixed_stack", 3, gettext_lazy("A short mixed stack")),
        Kind("tall_stack", 4, gettext_lazy("A tall mixed stack")),
        Kind("small_chips", 4, gettext_lazy("A stack with fractional chips")),
        Kind("dirty_stack", 4, gettext_lazy("A stack out of order")),
    )
    target_milliseconds = 7000

    def lesson(self, house: House) -> Iterator[Exhibit]:
        value = betting_chip(house)
        above = [chip for chip in whole_chips(house) if chip >= value][:3]
        mixed = [Pile(chip, 2 + place) for place, chip in enumerate(reversed(above))]
        yield _(
            "A chip's colour gives its value. To count chips, a dealer cuts them into "
            "piles of equal height, and adds the piles and then the odd chips."
        )
        ending = _("Add the piles, and then the odd chips: %(amount)s.")
        yield from cutting_down(house, _to_cut_down(house), ending, is_from_tray=False)
        yield _(
            "A full stack is 20 chips. Learn what a pile and a stack of each colour are "
            "worth. The height of a pile is house practice; these are the usual ones."
        )
        yield pile_values(house, house.chips.values)
        yield _(
            "A bet stands in one stack, with the highest chips at the bottom. Read it "
            "from the bottom up, colour by colour, and look for a chip out of place."
        )
        yield Upright([mixed], money(house, stake_of(mixed)), is_close_up=True)

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        piles = _choose(house, kind, random)
        if not piles:
            return None
        return Question(kind, {"chips": write_piles(piles)}, format_amount(stake_of(piles)))

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        piles = read_piles(given["chips"])
        form = Money(house, _("Amount"))
        if kind in _UNCUT:
            return Posed(_("What is this stack worth?"), [Upright([piles], is_close_up=True)], form)
        shown = _in_full_stacks(piles[0]) if kind == "full_stacks" else CutPiles(piles)
        return Posed(_("What are these chips worth?"), [shown], form)

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        piles = read_piles(given["chips"])
        cut_down = [Chips(by_colour(piles), _("Sorted and cut"))] if kind in _UNCUT else []
        steps = [*cut_down, *count_working(house, piles)]
        return Explanation(steps, format_amount(stake_of(piles)))

    def errors(self, house: House, kind: str, given: Json) -> Iterator[WrongAmount]:
        piles = read_piles(given["chips"])
        yield from miscounts(house, piles, is_cut=kind not in _UNCUT)
        if kind == "dirty_stack":
            low, hidden = piles[:2]
            sentence = _("That reads the %(high)s in the middle of the stack as %(low)s.")
            text = with_money(house, sentence, high=hidden.value, low=low.value)
            yield (low.value - hidden.value) * hidden.chips, Mistake("hidden_chip", text)
