"""The form's fields, arranged for the page."""

from typing import Any

from django.forms import BoundField
from django_stubs_ext import StrOrPromise

from ..settings.entries import BLOCKS
from ..settings.groups import GROUPS
from .forms import RuleSetForm


def sections(form: RuleSetForm) -> list[dict[str, Any]]:
    parts: dict[object, list[dict[str, Any]]] = {group: [] for group in GROUPS}
    for block in BLOCKS:
        parts[block.group].append({"template": block.template, **block.context(form)})
    return [{"group": group, "parts": parts[group]} for group in GROUPS]


def faulty_fields(form: RuleSetForm) -> list[tuple[StrOrPromise, BoundField]]:
    """Each with a label that makes sense at the top of the page."""
    labels = {name: label for block in BLOCKS for name, label in block.full_labels().items()}
    return [(labels.get(field.name, field.label), field) for field in form if field.errors]
