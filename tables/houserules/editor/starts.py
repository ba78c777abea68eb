"""What the editor opens with: the newest rules, an older version, a preset, a file or a draft."""

import secrets
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from django.db.models import Model, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House

from ..analysis.pace import usual_pace
from ..builder.block import values_of_built_bets
from ..defaults import starting_house
from ..models import Draft, RuleSet, RuleVersion
from ..presets import all_presets
from ..settings.entries import BLOCKS

Row = TypeVar("Row", bound=Model)


class Start(NamedTuple):
    """`house` is missing where the values may be unfinished."""

    values: Mapping[str, Any]
    house: House | None = None
    origin: str = ""


def from_house(
    house: House, rule_set: RuleSet | None, *, name: str = "", origin: str = "", note: str = ""
) -> Start:
    values = {key: value for block in BLOCKS for key, value in block.initial(house).items()}
    values |= values_of_built_bets(house)
    values |= usual_pace(house) | {"name": name, "note": note, "draft_key": secrets.token_hex(16)}
    if rule_set:
        values["name"] = values["name_seen"] = rule_set.name
        values["based_on"] = rule_set.current.number
    return Start(values, house, origin)


def from_query(query: Mapping[str, Any], rule_set: RuleSet | None) -> Start:
    if "draft" in query:
        draft = row_or_404(Draft.objects.filter(rule_set=rule_set), query["draft"])
        return Start(draft.typed, origin=_("This is a draft. No table, drill or guide uses it."))
    if rule_set is None:
        return _of_new_set(query)
    if "restore" in query:
        old = row_or_404(rule_set.versions.all(), query["restore"])
        origin = _("These are the rules of version %(number)s. Publish them to restore them.")
        return from_house(
            old.house, rule_set, origin=origin % {"number": old.number}, note=old.true_note
        )
    last = rule_set.last_readable
    if last is None:
        origin = _("No version of these rules can be read, so these are the default rules.")
        return from_house(starting_house(), rule_set, origin=origin)
    origin = _("The newest version cannot be read, so these are the rules of version %(number)s.")
    origin = "" if last == rule_set.current else origin % {"number": last.number}
    return from_house(last.house, rule_set, origin=origin, note=last.true_note)


def row_or_404(rows: QuerySet[Row], typed_pk: str) -> Row:
    try:
        return get_object_or_404(rows, pk=typed_pk)
    except ValueError:
        raise Http404 from None


def _of_new_set(query: Mapping[str, Any]) -> Start:
    if "preset" in query:
        return _of_preset(query["preset"])
    if "version" in query:
        source = row_or_404(RuleVersion.objects.all(), query["version"])
    elif "from" in query:
        source = row_or_404(RuleSet.objects.all(), query["from"]).current
    else:
        return from_house(starting_house(), None)
    origin = _("A copy of %(version)s.") % {"version": source}
    return from_house(source.house, None, origin=origin, note=source.true_note)


def _of_preset(slug: str) -> Start:
    for preset in all_presets():
        if preset.slug == slug:
            origin = _("Started from the preset “%(name)s”.") % {"name": preset.name}
            return from_house(preset.house, None, name=preset.name, origin=origin, note=preset.note)
    raise Http404
