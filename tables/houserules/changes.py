"""A version's settings, and how they differ from another's, in words."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tables.blackjack.house.chips import ChipSet
from tables.blackjack.house.conduct import FloorCall, Procedure
from tables.blackjack.house.house_rules import CALLS, House
from tables.blackjack.house.irregularities import IN_SETS
from tables.blackjack.money import Odds
from tables.blackjack.side_bets.bets import SIDE_BETS
from tables.lib.amounts import display_amount
from tables.wording.floor_calls import CALL_KINDS, OCCASIONS
from tables.wording.irregularities import IRREGULARITIES, WRITTEN_REMEDIES
from tables.wording.names import WAGERS, odds_text
from tables.wording.side_bets import line_name

from .editor.form_fields import AMOUNTS, value_of
from .labels import SETTINGS, SIDE_LIMITS, call_label, part_of
from .procedure_labels import PROCEDURE_SETTINGS


class Fact(NamedTuple):
    label: str
    value: str


class Pair(NamedTuple):
    label: str
    first: str
    second: str

    @property
    def differs(self) -> bool:
        return self.first != self.second


def facts(house: House) -> dict[tuple[str, ...], Fact]:
    """Every setting but the chip set."""
    found: dict[tuple[str, ...], Fact] = {}
    for key, setting in SETTINGS.items():
        value = value_of(house, key)
        if setting.choices:
            value = setting.choices[value]
        found[key,] = Fact(
            str(setting.label), display_amount(value) if key in AMOUNTS else _in_words(value)
        )
    for bet in SIDE_BETS:
        name = WAGERS[bet]
        found[bet,] = Fact(str(name), _in_words(bet in house.rules.side_bets))
        if bet not in house.rules.side_bets:
            continue
        for line in SIDE_BETS[bet].pay_table:
            odds = house.rules.side_bets[bet].pay_table.get(line)
            found[bet, line] = Fact(str(part_of(name, line_name(bet, line))), _in_words(odds))
        limits = house.side_bet_limits[bet]
        for end, amount in ("min", limits.least), ("max", limits.most):
            found[bet, end] = Fact(str(part_of(name, SIDE_LIMITS[end])), display_amount(amount))
    for call in CALLS:
        found["calls", call] = Fact(str(call_label(call)), house.calls.get(call, _("Standard")))
    return found | _procedure_facts(house.procedure)


def _procedure_facts(procedure: Procedure) -> dict[tuple[str, ...], Fact]:
    found: dict[tuple[str, ...], Fact] = {}
    for call in FloorCall:
        label = part_of(_("Calls to the floor"), OCCASIONS[call])
        found["floor_calls", call] = Fact(str(label), str(CALL_KINDS[procedure.kind_of(call)]))
    for key, setting in PROCEDURE_SETTINGS.items():
        words = (setting.choices or {})[getattr(procedure, key)]
        found[key,] = Fact(str(setting.label), str(words))
    for fault in IN_SETS:
        remedy = WRITTEN_REMEDIES[procedure.written_remedy(fault)]
        found["remedies", fault] = Fact(str(IRREGULARITIES[fault]), str(remedy))
    return found


def side_by_side(first: House, second: House) -> list[Pair]:
    left, right, off = facts(first), facts(second), Fact("", _in_words(None))
    return [
        Pair(fact.label, left.get(path, off).value, right.get(path, off).value)
        for path, fact in (left | right).items()
    ]


def changes(before: House, after: House) -> list[str]:
    old = facts(before)
    edited = {*before.procedure.remedies, *after.procedure.remedies}
    lines = []
    for path, fact in facts(after).items():
        # A change of set is one line, however many remedies it brings with it.
        if path[0] == "remedies" and path[1] not in edited:
            continue
        words = {"setting": fact.label, "new": fact.value}
        if path not in old:
            lines.append(_("%(setting)s: %(new)s") % words)
        elif old[path] != fact:
            words["old"] = old[path].value
            lines.append(_("%(setting)s: changed from “%(old)s” to “%(new)s”") % words)
    return lines + _chip_changes(before.chips, after.chips)


def note_changes(before: str, after: str) -> list[str]:
    if before == after:
        return []
    if not after:
        return [_("The note was removed")]
    return [_("The note was changed") if before else _("A note was added")]


def _in_words(value: object) -> str:
    if value is True:
        return pgettext("a setting", "On")
    if value is False or value is None:
        return pgettext("a setting", "Off")
    if value == "":
        return pgettext("a setting", "None")
    return odds_text(value) if isinstance(value, Odds) else str(value)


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
