"""The builder as its templates get it: the bets in the form, and blanks for the script to copy."""

import json
from collections.abc import Sequence
from typing import Any

from django import forms

from tables.blackjack.cards import BEST_TOTAL
from tables.blackjack.conditions import Span
from tables.blackjack.side_bets.bets import MOST_LINES, MOST_SIDE_BETS, LooksAt
from tables.blackjack.side_bets.published import PUBLISHED
from tables.blackjack.side_bets.written import TOTALS, conditions_for
from tables.wording.conditions import conditions_text
from tables.wording.side_bets import side_bet_words

from ..settings.typed import Typed
from .controls import CONTROLS
from .slots import BetSlot, LineSlot

# static/houserules/builder.js gives each copy of these a number in place of the 0.
_BLANK_BET, _BLANK_LINE = BetSlot("bets-0"), LineSlot("bets-0-0")
_EVERY_CONDITION = LineSlot(_BLANK_LINE.name, tuple(CONTROLS))
_BUST = json.dumps(CONTROLS["total"].shown(Span(BEST_TOTAL + 1, TOTALS.most)))


def builder_context(form: forms.Form, bets: Sequence[BetSlot]) -> dict[str, Any]:
    blank = forms.Form(use_required_attribute=False)
    blank.fields.update(_BLANK_BET.fields() | _EVERY_CONDITION.fields())
    return {
        "bets": [_bet(form, bet) for bet in bets],
        "blank_bet": _bet(blank, _BLANK_BET),
        "blank_line": _line(blank, _BLANK_LINE),
        "blank_conditions": _line(blank, _EVERY_CONDITION)["conditions"],
        "menu": [
            (control, " ".join(cards for cards in LooksAt if key in conditions_for(cards)))
            for key, control in CONTROLS.items()
        ],
        "bust": _BUST,
        "starts": [
            (side_bet_words(bet).name, json.dumps(_BLANK_BET.initial(bet)))
            for bet in PUBLISHED.values()
        ],
        "most_bets": MOST_SIDE_BETS,
        "most_lines": MOST_LINES,
    }


def line_faults(form: forms.Form, line: LineSlot) -> list[tuple[str, forms.BoundField]]:
    """Each with the name of its condition, where it is about one."""
    labels = {line.at(each.key): str(each.label) for each in line.controls}
    return [(labels.get(name, ""), form[name]) for name in line.fields() if name in form.errors]


def bet_faults(form: forms.Form, bet: BetSlot) -> list[tuple[str, forms.BoundField]]:
    return [("", form[bet.name])] if bet.name in form.errors else []


def _bet(form: forms.Form, bet: BetSlot) -> dict[str, Any]:
    parts = ("key", "stock", "title", "cards", "min", "max")
    return {
        "slot": bet.name,
        **{part: form[bet.at(part)] for part in parts},
        "lines": [_line(form, line) for line in bet.lines],
        "faults": bet_faults(form, bet),
    }


def _line(form: forms.Form, line: LineSlot) -> dict[str, Any]:
    return {
        "slot": line.name,
        "name": form[line.at("name")].value() or _worded(form, line),
        "pays": form[line.at("pays")],
        "title": form[line.at("name")],
        "conditions": [
            (control, [form[line.at(part)] for part in control.fields()])
            for control in line.controls
        ],
        "faults": line_faults(form, line),
    }


def _worded(form: forms.Form, line: LineSlot) -> str:
    """What the line is called until the first figures arrive."""
    names = [line.at(part) for control in line.controls for part in control.fields()]
    values = {name: value for name in names if (value := form[name].value()) not in (None, "")}
    read = line.read(Typed(values, set()), LooksAt.TWO_AND_UP)
    return conditions_text(read.conditions) if read else ""
