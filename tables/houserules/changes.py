"""A version's settings, and how they differ from another's, in words."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.blackjack.house.chips import ChipSet
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.routines import Routine
from tables.blackjack.side_bets.bets import SIDE_BETS as STOCK_BETS
from tables.lib.amounts import display_amount

from .builder.changes import built_bet_changes, built_bet_facts
from .defaults import starting_house
from .models import RuleVersion
from .settings.block import Fact, Path, change_text, on_or_off
from .settings.checklists import RoutineChecklist, checklist_changes
from .settings.entries import BLOCKS
from .settings.groups import SIDE_BETS

_LAST_SIDE_BET = [block for block in BLOCKS if block.group is SIDE_BETS][-1]


class Pair(NamedTuple):
    label: str
    first: str
    second: str

    @property
    def differs(self) -> bool:
        return self.first != self.second


def facts(house: House) -> dict[Path, Fact]:
    """Every setting but the chip set."""
    found: dict[Path, Fact] = {}
    for block in BLOCKS:
        found |= block.facts(house)
        if block is _LAST_SIDE_BET:
            found |= built_bet_facts(house)
    return found


def _entered_facts(house: House) -> dict[Path, Fact]:
    blocks = (block for block in BLOCKS if not isinstance(block, RoutineChecklist))
    return {path: fact for block in blocks for path, fact in block.facts(house).items()}


def side_by_side(first: House, second: House) -> list[Pair]:
    left, right, off = facts(first), facts(second), Fact("", on_or_off(False))
    return [
        Pair(fact.label, left.get(path, off).value, right.get(path, off).value)
        for path, fact in (left | right).items()
    ]


def changes(before: House, after: House) -> list[str]:
    return [line for lines in changes_by_setting(before, after).values() for line in lines]


def changes_by_setting(before: House, after: House) -> dict[Path, list[str]]:
    """A side bet counts as one setting, with its pay table and its limits."""
    old = _entered_facts(before)
    edited = {*before.procedure.remedies, *after.procedure.remedies}
    found: dict[Path, list[str]] = {}
    for path, fact in _entered_facts(after).items():
        # A change of set is one line, however many remedies it brings with it.
        if path[:2] == ("procedure", "remedies") and path[2] not in edited:
            continue
        if old.get(path) != fact:
            was = old[path].value if path in old else None
            setting = next((("side_bets", name) for name in path[:2] if name in STOCK_BETS), path)
            found.setdefault(setting, []).append(change_text(fact.label, was, fact.value))
    for routine in Routine:
        found["procedure", "checklists", str(routine)] = checklist_changes(before, after, routine)
    for name, lines in built_bet_changes(before, after).items():
        found["side_bets", name] = lines
    found["chips",] = _chip_changes(before.chips, after.chips)
    return {path: lines for path, lines in found.items() if lines}


def changes_since(version: RuleVersion | None, house: House, note: str) -> list[str]:
    """With no version, the changes from the default rules."""
    if version is None:
        return changes(starting_house(), house)
    return changes(version.house, house) + note_changes(version.true_note, note)


def note_changes(before: str, after: str) -> list[str]:
    if before == after:
        return []
    if not after:
        return [_("The note was removed")]
    return [_("The note was changed") if before else _("A note was added")]


def _chip_changes(before: ChipSet, after: ChipSet) -> list[str]:
    old, new = dict(before.chips), dict(after.chips)
    lines = []
    for value in sorted(old | new):
        words = {"value": display_amount(value)}
        if value not in old:
            lines.append(_("A chip worth %(value)s was added") % words)
        elif value not in new:
            lines.append(_("The chip worth %(value)s was removed") % words)
        elif old[value] != new[value]:
            lines.append(_("The chip worth %(value)s has a new colour") % words)
    return lines
