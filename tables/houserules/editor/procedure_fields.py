"""The editor's fields for a house's procedure: to the page, and back to the engine."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from tables.blackjack.house.conduct import USUAL_PROCEDURE, FloorCall, Procedure
from tables.blackjack.house.irregularities import (
    AFTER_SETTLEMENT,
    BEFORE_SETTLEMENT,
    IN_SETS,
    REMEDY_SETS,
    Irregularity,
    remedy_in,
)
from tables.wording.floor_calls import CALL_KINDS, OCCASIONS
from tables.wording.irregularities import IRREGULARITIES, WRITTEN_REMEDIES

from ..procedure_labels import PROCEDURE_SETTINGS
from .field_names import field_at

CHOICE_FIELDS = {key: field_at("procedure", key) for key in PROCEDURE_SETTINGS}
FLOOR_CALL_FIELDS = {call: field_at("procedure", "floor_calls", call) for call in FloorCall}
# Left blank, one of these follows whichever set is chosen.
REMEDY_FIELDS = {fault: field_at("procedure", "remedies", fault) for fault in IN_SETS}


def procedure_fields() -> dict[str, forms.Field]:
    """None is required: a draft that lacks them has the usual procedure."""
    usual = procedure_values(USUAL_PROCEDURE)

    def radios(name: str, choices: Mapping[str, Any], **words: Any) -> forms.Field:
        widget = forms.RadioSelect(choices=list(choices.items()))
        return forms.Field(required=False, initial=usual[name], widget=widget, **words)

    fields = {}
    for key, name in CHOICE_FIELDS.items():
        setting = PROCEDURE_SETTINGS[key]
        fields[name] = radios(
            name, setting.choices or {}, label=setting.label, help_text=setting.help
        )
    for call, name in FLOOR_CALL_FIELDS.items():
        fields[name] = radios(name, CALL_KINDS, label=OCCASIONS[call])
    for fault, name in REMEDY_FIELDS.items():
        fields[name] = forms.Field(label=IRREGULARITIES[fault], required=False)
    return fields


def procedure_values(procedure: Procedure) -> dict[str, str]:
    return {
        **{name: str(getattr(procedure, key)) for key, name in CHOICE_FIELDS.items()},
        **{name: procedure.kind_of(call) for call, name in FLOOR_CALL_FIELDS.items()},
        **{name: str(procedure.remedies.get(fault, "")) for fault, name in REMEDY_FIELDS.items()},
    }


def procedure_settings(values: Mapping[str, Any]) -> dict[str, object]:
    def given(names: Mapping[Any, str]) -> dict[str, object]:
        return {str(key): values[name] for key, name in names.items() if name in values}

    return given(CHOICE_FIELDS) | {
        "floor_calls": given(FLOOR_CALL_FIELDS),
        "remedies": given(REMEDY_FIELDS),
    }


def remedy_lists(form: forms.Form) -> list[dict[str, Any]]:
    stages = (_("Before settlement"), BEFORE_SETTLEMENT), (_("After settlement"), AFTER_SETTLEMENT)
    return [
        {
            "title": title,
            "rows": [_remedy_row(form[REMEDY_FIELDS[fault]], fault) for fault in faults],
            "has_changes": any(form[REMEDY_FIELDS[fault]].value() for fault in faults),
        }
        for title, faults in stages
    ]


def _remedy_row(field: forms.BoundField, fault: Irregularity) -> dict[str, Any]:
    """Every set's remedy is in the page, and the style sheet shows that of the chosen one."""
    in_sets = {name: remedy_in(name, fault) for name in REMEDY_SETS}
    return {
        "field": field,
        "follows_set": field.value() not in IN_SETS[fault],
        "in_sets": {name: WRITTEN_REMEDIES[remedy] for name, remedy in in_sets.items()},
        "remedies": [
            (
                remedy,
                WRITTEN_REMEDIES[remedy],
                [name for name in in_sets if in_sets[name] == remedy],
            )
            for remedy in IN_SETS[fault]
        ],
    }
