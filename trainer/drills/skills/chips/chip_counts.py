"""What the chip skills share: colours to practise on, the working of a count, and miscounts."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from django.utils.translation import gettext as _

from tables.blackjack.house.cage import break_down, by_colour, made_plainly, playing_chips
from tables.blackjack.house.chips import FULL_STACK, Pile, cut_of
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.paying import is_fit_to_bet_with
from tables.blackjack.house.working import stake_of
from tables.blackjack.money import Amount, parse_amount
from tables.lib.amounts import display_amount
from tables.wording.sentences import in_a_row
from trainer.dealing.currency import money
from trainer.dealing.method_words import buy_in_way
from trainer.dealing.mistakes import Mistake, WrongAmount, revealed_by
from trainer.dealing.notation import Json, Stack
from trainer.drills.answers import Money, can_be_handed
from trainer.drills.exhibits.basic import Exhibit, Grid, count_grid
from trainer.drills.exhibits.chip_film import cutting_down
from trainer.drills.skill import Group, Question, Skill


class ChipSkill(Skill):
    """A skill whose answer is what some chips or notes come to."""

    group = Group.CHIPS
    depends_on: Sequence[str] = ()

    @abstractmethod
    def errors(self, house: House, kind: str, given: Json) -> Iterator[WrongAmount]:
        """How far over the key each mistake would put the answer."""

    def diagnose(self, house: House, question: Question, answer: Json) -> Mistake | None:
        over = parse_amount(answer) - parse_amount(question.key)
        return revealed_by(over, self.errors(house, question.kind, question.given))


@dataclass(frozen=True)
class ChipsToBet(Money):
    """A player who is about to bet needs small chips, so the fewest are not the cleanest."""

    needs_small_chips: bool = True

    def fewest(self, amount: Amount) -> Stack:
        if amount % self.tray[0]:
            return ()
        small = playing_chips(self.house, amount, self.tray) if self.needs_small_chips else ()
        return small if can_be_handed(small) else made_plainly(self.tray, amount)


def to_the_player(house: House, tray: tuple[Amount, ...], needs_small_chips: bool) -> ChipsToBet:
    method = _("Give chips to bet with, not a heap of small ones.")
    return ChipsToBet(house, _("To the player"), False, tray, needs_small_chips, method=method)


class Exchange(ChipSkill):
    """The player gets chips to bet with, and any mix that is fit for that will do."""

    @abstractmethod
    def handed(self, house: House, given: Json) -> Stack:
        """The chips to teach."""

    def proper_chips(self, house: House, question: Question) -> Stack:
        return self.handed(house, question.given)

    def is_proper(self, house: House, question: Question, chips: Stack) -> bool:
        taught = self.handed(house, question.given)
        return is_fit_to_bet_with(house, chips) or chips_in(chips) <= chips_in(taught)


def chips_in(piles: Iterable[Pile]) -> int:
    return sum(pile.chips for pile in piles)


def handing_over(house: House, chips: Stack) -> Iterator[Exhibit]:
    """For a lesson: how chips are proved to a player, and which of them will do."""
    ending = _("That is %(amount)s. Now push it to the player.")
    yield from cutting_down(house, chips, ending, is_from_tray=True)
    yield in_a_row(
        buy_in_way(house),
        _("At the top level, more than that is a mistake of method, scored apart from money."),
    )


def near_colours(values: Sequence[Amount], count: int, random: Random) -> list[Amount]:
    """So many neighbouring values, highest first, or none where there are too few."""
    if count > len(values):
        return []
    start = random.randint(0, len(values) - count)
    return sorted(values[start : start + count], reverse=True)


def _counted_as(pile: Pile) -> str:
    parts = [part for part in break_down(pile) if part.chips]
    return " + ".join(display_amount(part.amount) for part in parts) if len(parts) > 1 else ""


def count_working(house: House, piles: Iterable[Pile]) -> list[Exhibit]:
    colours = by_colour(piles)
    if not any(map(_counted_as, colours)):
        return [count_grid(house, colours, _("Amount"))]
    how = (
        _("Count each colour in turn: full stacks, then cut piles, then odd chips.")
        if any(pile.chips > FULL_STACK for pile in colours)
        else _("Count each colour in turn: cut piles, then odd chips.")
    )
    rows = [(pile, _counted_as(pile), money(house, pile.amount)) for pile in colours]
    total = [_("Total"), "", money(house, stake_of(colours))] if len(colours) > 1 else []
    return [how, Grid([_("Chips"), _("Counted as"), _("Amount")], rows, total)]


def pile_values(house: House, values: Iterable[Amount]) -> Grid:
    """What to learn by heart."""
    piles = [Pile(value, cut_of(value)) for value in values]
    rows = [(p, money(house, p.amount), money(house, FULL_STACK * p.value)) for p in piles]
    return Grid([_("One pile"), _("Its value"), _("A stack of 20")], rows)


def miscounts(house: House, piles: Iterable[Pile], *, is_cut: bool = True) -> Iterator[WrongAmount]:
    colours = by_colour(piles)
    for pile in colours:
        value, cut = pile.value, cut_of(pile.value)
        named = {"value": money(house, value)}
        yield value, Mistake("chip_over", _("That is one %(value)s chip too many.") % named)
        yield -value, Mistake("chip_short", _("That is one %(value)s chip too few.") % named)
        if len(colours) > 1 and pile.chips > 1:
            text = _("That leaves out the %(value)s chips.") % named
            yield -pile.amount, Mistake("colour_left_out", text)
        if pile.chips >= FULL_STACK:
            text = _("That is out by one full stack of %(value)s chips.") % named
            for sign in (1, -1):
                yield sign * FULL_STACK * value, Mistake("stack_miscounted", text)
        in_piles = break_down(pile).cut.chips // cut if is_cut else 0
        if in_piles:
            text = _("That is out by one pile of %(value)s chips.") % named
            for sign in (1, -1):
                yield sign * cut * value, Mistake("pile_miscounted", text)
        if in_piles > 1 and cut == 4:
            text = _("That counts five to a pile, but %(value)s chips are cut in fours.") % named
            yield in_piles * value, Mistake("fours_as_fives", text)


def less(house: House, whole: Amount, part: Amount) -> str:
    written = f"{money(house, whole)} − {money(house, part)} = {money(house, whole - part)}"
    return written.replace(" ", "\N{NO-BREAK SPACE}")
