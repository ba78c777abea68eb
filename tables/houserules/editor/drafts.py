"""Keeping the editor's form without publishing it."""

import secrets
from collections.abc import Mapping
from typing import Any

from tables.lib.storage import writing

from ..analysis.pace import PaceForm
from ..changes import changes_since
from ..models import Draft, RuleSet
from .forms import LONGEST_NOTE, RuleSetForm, house_fields

_LONGEST_VALUE = 500
_LONGEST_KEY = 32
# Room for CRLF, and for a note that is too long to stay so rather than be cut to fit.
_LONGEST = {"note": 4 * LONGEST_NOTE}


def as_typed(posted: Mapping[str, Any]) -> dict[str, str]:
    """The editor's own fields, right or wrong. PostgreSQL cannot store a NUL."""
    names = [*RuleSetForm.base_fields, *house_fields(posted), *PaceForm.base_fields]
    return {
        name: posted[name].replace("\0", "")[: _LONGEST.get(name, _LONGEST_VALUE)]
        for name in names
        if name in posted
    }


def keep(typed: dict[str, str], rule_set: RuleSet | None, by: Any) -> Draft:
    """An admin who keeps somebody else's draft gets a copy, and overwrites nothing."""
    key = _key(typed) or secrets.token_hex(_LONGEST_KEY // 2)
    values = {"rule_set": rule_set, "typed": typed | {"draft_key": key}}
    with writing():
        return Draft.objects.update_or_create(saved_by=by, key=key, defaults=values)[0]


def changes_of(draft: Draft) -> list[str] | None:
    """What publishing it would change. Nothing can be said if its rules have faults."""
    form = RuleSetForm(draft.typed, draft.rule_set)
    if not form.has_sound_rules:
        return None
    newest = draft.rule_set.last_readable if draft.rule_set else None
    return changes_since(newest, form.house, form.version_note)


def drop_published(typed: dict[str, str], by: Any) -> None:
    with writing():
        Draft.objects.filter(saved_by=by, key=_key(typed)).delete()


def _key(typed: dict[str, str]) -> str:
    return typed.get("draft_key", "")[:_LONGEST_KEY]
