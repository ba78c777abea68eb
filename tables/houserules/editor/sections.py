"""The editor's groups as the page arranges them: the usual settings, then a fold of the rare."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from django import forms

from tables.wording.sentences import list_text

from ..defaults import starting_house
from ..settings.block import Block
from ..settings.groups import GROUPS, Group


class Section(NamedTuple):
    """The fold is open if a setting in it is off its default, or has a fault."""

    group: Group
    usual: list[dict[str, Any]]
    rare: list[dict[str, Any]]
    rare_names: str
    is_open: bool


def sections_of(form: forms.Form, blocks: Iterable[Block]) -> list[Section]:
    sections, every = [], list(blocks)
    for group in GROUPS:
        own = [block for block in every if block.group is group]
        rare = [block for block in own if group.is_rare or block.is_rare]
        sections.append(
            Section(
                group,
                [_part(form, block) for block in own if block not in rare],
                [_part(form, block) for block in rare],
                "" if group.is_rare else list_text(block.label for block in rare),
                any(_needs_showing(form, block) for block in rare),
            )
        )
    return sections


def _part(form: forms.Form, block: Block) -> dict[str, Any]:
    return {"template": block.template, **block.context(form)}


def _needs_showing(form: forms.Form, block: Block) -> bool:
    if block.is_missing_from(form):
        return False
    defaults = block.initial(starting_house())
    return any(form[name].errors or _differs(form[name], defaults) for name in block.fields())


def _differs(bound: forms.BoundField, defaults: Mapping[str, object]) -> bool:
    field = bound.field
    default = field.prepare_value(defaults.get(bound.name, field.initial))
    if isinstance(field, forms.BooleanField):
        return bool(bound.value()) != bool(default)
    return _as_typed(bound.value()) != _as_typed(default)


def _as_typed(value: object) -> str:
    return "" if value is None else str(value)
