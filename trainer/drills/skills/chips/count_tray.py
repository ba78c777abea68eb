"""What is in the tray? Full stacks are counted by their spacers, and loose chips by eye."""

from collections.abc import Iterator, Sequence
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.house.cage import betting_chip, break_down, whole_chips
from tables.blackjack.house.chips import FULL_STACK, Pile
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import stake_of
from tables.blackjack.money import Amount, format_amount
from trainer.dealing.mistakes import Mistake, WrongAmount
from trainer.dealing.notation import Json, read_piles, write_piles
from trainer.drills.answers import Money
from trainer.drills.exhibits.basic import Exhibit
from trainer.drills.exhibits.cage import FULL_ROW, Tray
from trainer.drills.skill import Explanation, Kind, Posed, Question

from .chip_counts import ChipSkill, count_working, miscounts, near_colours

# What fits on a phone.
_MOST_ROWS = 8
_UNEVEN_ROWS = range(FULL_STACK, 55)


def _row(value: Amount, random: Random, *, has_loose: bool) -> Pile:
    if has_loose:
        return Pile(value, random.choice([n for n in _UNEVEN_ROWS if n % FULL_STACK]))
    return Pile(value, FULL_STACK * random.randint(1, 3))


def _highest_in_the_middle(colours: Sequence[Sequence[Pile]]) -> list[Pile]:
    """`colours` run from the highest down, each with its rows."""
    return [row for rows in (*colours[1::2][::-1], *colours[::2]) for row in rows]


def _choose(house: House, kind: str, random: Random) -> list[Pile]:
    whole = whole_chips(house)
    if kind in ("full_stacks", "one_colour"):
        value = random.choice(whole)
        full = [Pile(value, FULL_ROW)] * random.randint(0, 2)
        return [*full, _row(value, random, has_loose=kind == "one_colour")]
    if kind == "whole_tray":
        values = list(house.chips.values[-_MOST_ROWS:][::-1]) if len(whole) > 3 else []
    else:
        count = {"stacks_by_colour": 3, "two_colours": 2, "four_colours": 4}[kind]
        values = near_colours(whole, count, random)
    colours = []
    for value in values:
        is_doubled = len(values) < _MOST_ROWS and value == betting_chip(house)
        has_loose = kind == "two_colours" or (kind != "stacks_by_colour" and random.random() < 0.7)
        colours.append(
            [Pile(value, FULL_ROW)] * is_doubled + [_row(value, random, has_loose=has_loose)]
        )
    return _highest_in_the_middle(colours)


class CountTray(ChipSkill):
    name = "count-tray"
    place = 50
    title = gettext_lazy("Count a tray")
    kinds = (
        Kind("full_stacks", 1, gettext_lazy("Full stacks of 20")),
        Kind("one_colour", 1, gettext_lazy("One colour, with loose chips")),
        Kind("stacks_by_colour", 2, gettext_lazy("Full stacks of three colours")),
        Kind("two_colours", 2, gettext_lazy("Two colours, with loose chips")),
        Kind("four_colours", 3, gettext_lazy("Four colours")),
        Kind("whole_tray", 4, gettext_lazy("The whole tray")),
    )
    target_milliseconds = 30000

    def lesson(self, house: House) -> Iterator[Exhibit]:
        values = [value for value in whole_chips(house) if value >= betting_chip(house)]
        rows = [Pile(*row) for row in zip(values, (47, 20), strict=False)]
        yield _(
            "The tray holds the table's chips on edge, a colour to a row. A spacer marks "
            "off each full stack of 20. The chips beyond the last spacer are loose, and "
            "are set apart here in piles."
        )
        yield Tray(rows, house.chips)
        yield from count_working(house, rows)
        yield _(
            "When a table opens, count the tray against its slip and report any "
            "difference. The order of the rows and the use of spacers are house practice."
        )

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        rows = _choose(house, kind, random)
        if not rows:
            return None
        return Question(kind, {"rows": write_piles(rows)}, format_amount(stake_of(rows)))

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        return Posed(
            _("What is this tray worth?\nA spacer marks off each 20 chips."),
            [Tray(read_piles(given["rows"]), house.chips)],
            Money(house, _("Amount")),
        )

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        rows = read_piles(given["rows"])
        return Explanation(count_working(house, rows), format_amount(stake_of(rows)))

    def errors(self, house: House, kind: str, given: Json) -> Iterator[WrongAmount]:
        rows = read_piles(given["rows"])
        stacked = stake_of(break_down(row).stacked for row in rows)
        text = _("That is the full stacks alone. Add the loose chips.")
        yield stacked - stake_of(rows), Mistake("loose_left_out", text)
        yield from miscounts(house, rows)
