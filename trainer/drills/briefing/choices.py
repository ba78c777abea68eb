"""The words of a plain choice: what a setting is now, what it was, and what it might have been."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.blackjack.formats import kinds
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.routines import Routine
from tables.blackjack.money import HUNDREDTHS, Amount, Odds
from tables.houserules.settings.block import Path, Setting, on_or_off, part_of
from tables.houserules.settings.entries import BLOCKS, SETTINGS
from tables.lib.amounts import display_amount
from tables.wording.calls import house_call
from tables.wording.names import limits_text, odds_text, wager_name
from tables.wording.routines import TITLES, step_words

from ..skills.procedure.call_moments import when_called

_MOST_ANSWERS = 4
_USUAL_ODDS = (Odds(1, 1), Odds(2, 1), Odds(3, 2), Odds(6, 5))
_FINE_NUMBERS = 10


class Choices(NamedTuple):
    """The first answer is right. If it `has_old`, the second was."""

    prompt: str
    label: str
    answers: Sequence[str]
    has_old: bool = True


def choices_for(before: House, after: House, path: Path) -> Choices:
    """`path` is a setting's, or that of a side bet, its limits, or a step that was dropped."""
    match path:
        case ["side_bets", name]:
            is_on = name in after.rules.side_bets
            title = wager_name((after if is_on else before).rules, name)
            label = str(part_of(_("Side bet"), title))
            return _now(label, on_or_off(is_on), on_or_off(not is_on))
        case ["side_bet_limits", name]:
            return _side_limits(before, after, name)
        case ["procedure", "checklists", routine, code]:
            return _dropped_step(before, after, Routine(routine), code)
        case ["calls", name]:
            now, was = (house_call(name, house.calls).english for house in (after, before))
            return Choices(_("What do you call?"), str(when_called(after, name)), (now, was))
    setting = SETTINGS[".".join(path)]
    now, was = setting.in_words(after), setting.in_words(before)
    block = next(block for block in BLOCKS if setting in block.settings)
    return _now(block.facts(after)[path].label, now, was, _other_values(setting, before, after))


def _now(label: str, now: str, was: str | None, others: Iterable[str] = ()) -> Choices:
    answers = list(dict.fromkeys(filter(None, (now, was, *others))))[:_MOST_ANSWERS]
    return Choices(_("Which is right under the new rules?"), label, answers, was is not None)


def _other_values(setting: Setting, before: House, after: House) -> Iterable[str]:
    now, was = setting.value(after), setting.value(before)
    match setting.kind:
        # A list of totals may mean the same as one of its words.
        case _ if setting.key == "double_on":
            return ()
        case _ if setting.words:
            return map(str, setting.words.values())
        case kinds.WholeNumber(least, most):
            step = 5 if most > _FINE_NUMBERS else 1
            near = (now + step * times for times in (1, -1, 2, -2, 3, -3))
            return (str(number) for number in near if least <= number <= most)
        case kinds.Money():
            return map(display_amount, _near(now, was))
        case kinds.Payout():
            ratios = [odds.ratio for odds in (now, was) if odds]
            return (odds_text(odds) for odds in _USUAL_ODDS if odds.ratio not in ratios)
    return ()


def _near(now: Amount, was: Amount) -> list[Amount]:
    """One each side of it where that can be, so that its place in the row tells nothing."""
    unit = 1 if now % HUNDREDTHS else HUNDREDTHS
    lower = [now // times for times in (2, 5) if now % (times * unit) == 0]
    return [2 * now, *lower[:1], 2 * was, 5 * now]


def _side_limits(before: House, after: House, name: str) -> Choices:
    now, was = after.side_bet_limits[name], before.side_bet_limits.get(name)
    others = (
        (now.least, 2 * now.most),
        (2 * now.least, 2 * now.most),
        (2 * now.least, 4 * now.most),
    )
    label = str(part_of(wager_name(after.rules, name), _("Limits")))
    old = limits_text(was.least, was.most) if was else None
    return _now(label, limits_text(now.least, now.most), old, (limits_text(*o) for o in others))


def _dropped_step(before: House, after: House, routine: Routine, code: str) -> Choices:
    kept = sorted(after.checklist(routine), key=lambda step: step.code)[: _MOST_ANSWERS - 1]
    answers = [step_words(before, before.routine_step(code)), *(step_words(after, s) for s in kept)]
    return Choices(
        _("Which of these steps is no longer done?"), str(TITLES[routine]), answers, False
    )
