"""The form's fields, arranged for the page."""

from typing import Any

from django.forms import BoundField
from django_stubs_ext import StrOrPromise

from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.side_bets.bets import SIDE_BETS

from ..labels import part_of
from .field_names import (
    CALL_FIELDS,
    CHIP_ROWS,
    SWITCHED,
    chip_fields,
    limit_fields,
    line_fields,
    switch_of,
)
from .forms import RuleSetForm
from .groups import GROUPS
from .procedure_fields import CHOICE_FIELDS, FLOOR_CALL_FIELDS, remedy_lists


def sections(form: RuleSetForm) -> list[dict[str, Any]]:
    return [
        {"group": group, "parts": [_part(form, key) for key in group.settings]} for group in GROUPS
    ]


def _part(form: RuleSetForm, key: str) -> dict[str, Any]:
    if key in PREMIUMS:
        return {"switch": form[switch_of(key)], "field": form[key]}
    if key == "side_bets":
        return {"side_bets": [_side_bet(form, bet) for bet in SIDE_BETS]}
    if key == "calls":
        return {"calls": [form[name] for name in CALL_FIELDS.values()]}
    if key == "chips":
        rows = [[form[name] for name in chip_fields(row)] for row in CHIP_ROWS]
        return {"chip_rows": rows, "field": form[key]}
    if key == "floor_calls":
        return {"floor_calls": [form[name] for name in FLOOR_CALL_FIELDS.values()]}
    if key == "remedies":
        return {"remedy_lists": remedy_lists(form)}
    return {"field": form[CHOICE_FIELDS.get(key, key)]}


def _side_bet(form: RuleSetForm, bet: str) -> dict[str, Any]:
    return {
        "switch": form[switch_of(bet)],
        "lines": [form[name] for name in line_fields(bet).values()],
        "limits": [form[name] for name in limit_fields(bet).values()],
    }


def faulty_fields(form: RuleSetForm) -> list[tuple[StrOrPromise, BoundField]]:
    """Each with a label that makes sense at the top of the page."""
    switches = {name: switch for switch, names in SWITCHED.items() for name in names}
    return [
        (
            part_of(form[switches[field.name]].label, field.label)
            if field.name in switches
            else field.label,
            field,
        )
        for field in form
        if field.errors
    ]
