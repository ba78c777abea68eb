"""Do the chips of a fill agree with its slip, and does the slip add up?"""

from collections.abc import Iterator
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.house.cage import betting_chip, whole_chips
from tables.blackjack.house.chips import FULL_STACK, Pile, cut_of
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import stake_of
from tables.blackjack.money import Amount, format_amount, parse_amount
from trainer.dealing.currency import money, with_money
from trainer.dealing.mistakes import Mistake
from trainer.dealing.notation import Json, Stack, read_piles, write_piles
from trainer.drills.answers import OneOf, Option
from trainer.drills.exhibits.basic import Exhibit, Grid, Listed, Row
from trainer.drills.exhibits.cage import FULL_ROW, Slip, Tray
from trainer.drills.skill import Explanation, Group, Kind, Posed, Question, Skill

from .chip_counts import near_colours

# The other answers are the values of the chips on the slip's lines.
RIGHT = "right"
SUM = "sum"

_LINES = {"two_counted": 2, "three_counted": 3, "three_lines": 3, "four_lines": 4, "loose": 3}
_WITH_COUNTS = ("one_line", "two_counted", "three_counted")


def _count(kind: str, random: Random) -> int:
    if kind == "loose":
        return random.randrange(FULL_STACK + 1, FULL_ROW)
    return FULL_STACK * random.randint(1, 3)


def _miscounted(kind: str, line: Pile, random: Random) -> Pile:
    sizes = (1, 2, cut_of(line.value)) if kind == "loose" else (FULL_STACK,)
    counts = [line.chips + sign * size for size in sizes for sign in (1, -1)]
    return Pile(line.value, random.choice([count for count in counts if 0 < count <= FULL_ROW]))


def _misadded(lines: Stack, random: Random) -> Amount:
    """Out by one in a column, as when a carry is dropped. The last figure is too easy."""
    total = stake_of(lines)
    figures = len(str(total))
    columns = range(min(len(str(total).rstrip("0")) - 1, 3) or 1)
    by: int = 10 ** (figures - 1 - random.choice(columns[1:] or columns))
    return total + by if total <= by else total + random.choice((by, -by))


def _read(given: Json) -> tuple[Stack, Stack, Amount]:
    return read_piles(given["chips"]), read_piles(given["slip"]), parse_amount(given["total"])


def _finding(house: House, chips: Stack, lines: Stack, total: Amount) -> tuple[str, str]:
    """The answer, and the sentence that tells it."""
    for pile, line in zip(chips, lines, strict=True):
        if pile != line:
            text = _("The %(value)s chips come to %(counted)s, but the slip says %(written)s.")
            amounts = {"value": pile.value, "counted": pile.amount, "written": line.amount}
            return format_amount(line.value), with_money(house, text, **amounts)
    if stake_of(lines) == total:
        return RIGHT, _("Every line agrees, and so does the total.")
    text = _("Every line agrees, but they add up to %(counted)s, not %(written)s.")
    return SUM, with_money(house, text, counted=stake_of(lines), written=total)


class CheckFill(Skill):
    name = "check-fill"
    group = Group.CHIPS
    place = 60
    depends_on = ()
    title = gettext_lazy("Check a fill")
    kinds = (
        Kind("one_line", 1, gettext_lazy("One line")),
        Kind("two_counted", 1, gettext_lazy("Two lines, with the chips counted")),
        Kind("three_counted", 2, gettext_lazy("Three lines, with the chips counted")),
        Kind("three_lines", 2, gettext_lazy("Three lines of amounts only")),
        Kind("four_lines", 3, gettext_lazy("Four lines of amounts only")),
        Kind("loose", 3, gettext_lazy("Lines with loose chips")),
    )
    target_milliseconds = 20000

    def lesson(self, house: House) -> Iterator[Exhibit]:
        values = [value for value in whole_chips(house) if value >= betting_chip(house)][:2]
        lines = tuple(Pile(value, 2 * FULL_STACK) for value in reversed(values))
        chips = (*lines[:-1], Pile(values[0], FULL_STACK))
        steps = [
            _("Count each colour yourself. A spacer marks off each 20 chips."),
            _("Compare each amount with its line on the slip."),
            _("Add up the lines, and compare the sum with the slip's total."),
            _("Sign only if everything agrees. Otherwise tell the floor supervisor."),
        ]
        yield _("A fill is chips sent from the cage to top up the tray. A slip lists them.")
        yield Listed(steps, is_numbered=True)
        yield Row([Tray(chips, house.chips), Slip(lines, stake_of(lines), gives_counts=True)])
        _answer, conclusion = _finding(house, chips, lines, stake_of(lines))
        yield conclusion
        yield _("The form of the slip, and who signs it, are house practice.")

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        values = near_colours(whole_chips(house), _LINES.get(kind, 1), random)
        if not values:
            return None
        lines = tuple(Pile(value, _count(kind, random)) for value in values)
        chips, total = lines, stake_of(lines)
        key = random.choice([RIGHT, SUM, *map(format_amount, random.choices(values, k=2))])
        if key == SUM:
            total = _misadded(lines, random)
        elif key != RIGHT:
            chips = tuple(
                _miscounted(kind, line, random) if line.value == parse_amount(key) else line
                for line in lines
            )
        given = {"chips": write_piles(chips), "slip": write_piles(lines)}
        return Question(kind, {**given, "total": format_amount(total)}, key)

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        chips, lines, total = _read(given)
        differs = _("The %(value)s line differs")
        options = [
            *(Option(format_amount(v), differs % {"value": money(house, v)}) for v, _n in lines),
            Option(SUM, _("The slip is added up wrongly")),
            Option(RIGHT, _("The fill is right")),
        ]
        return Posed(
            _("Check this fill against its slip.\nA spacer marks off each 20 chips."),
            [Row([Tray(chips, house.chips), Slip(lines, total, kind in _WITH_COUNTS)])],
            OneOf(options),
        )

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        chips, lines, total = _read(given)
        rows = [
            (pile, money(house, pile.amount), money(house, line.amount))
            for pile, line in zip(chips, lines, strict=True)
        ]
        totals = [_("Total"), money(house, stake_of(chips)), money(house, total)]
        compared = Grid([_("Chips"), _("Your count"), _("The slip")], rows, totals)
        answer, conclusion = _finding(house, chips, lines, total)
        return Explanation([compared, conclusion], answer)

    def diagnose(self, house: House, question: Question, answer: Json) -> Mistake | None:
        if question.key == RIGHT:
            return Mistake("false_alarm", _("That turns away a fill that is right."))
        if answer == RIGHT and question.key == SUM:
            return Mistake("sum_unchecked", _("The lines agree, but the total needs checking too."))
        if answer == RIGHT:
            return Mistake(
                "signed_unchecked", _("That signs for chips that do not match the slip.")
            )
        if answer == SUM:
            return Mistake("sum_blamed", _("The slip adds up. It is the chips that differ."))
        return Mistake("line_blamed", _("That line agrees with its chips."))
