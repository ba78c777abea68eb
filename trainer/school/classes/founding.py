"""Starting a class, on a rule set or on a copy of it."""

from datetime import date
from itertools import count
from typing import Any

from tables.houserules.models import RuleSet
from tables.houserules.versions import create_rule_set
from tables.lib.locks import exclusively
from trainer.school.teaching.copying import Material, add_material, copy_material
from trainer.school.teaching.shelf import Shelf

from ..models import SchoolClass

_LONGEST_NAME = 60


def found_class(
    name: str,
    instructor: Any,
    rule_set: RuleSet,
    *,
    on_a_copy: bool,
    earlier: SchoolClass | None = None,
    starts_on: date | None = None,
) -> SchoolClass:
    """It starts with a copy of the material of an `earlier` class."""
    with exclusively("rules"):
        if on_a_copy:
            rule_set = copy_for(instructor, rule_set, name)
        school_class = SchoolClass.objects.create(
            name=name,
            instructor=instructor,
            rule_set=rule_set,
            rule_version=rule_set.current,
            starts_on=starts_on,
        )
        if earlier:
            copy_material(instructor, earlier, school_class)
    return school_class


def copy_for(owner: Any, source: RuleSet, name: str) -> RuleSet:
    """With the house's material. Inside a write transaction."""
    version = source.current
    copy = create_rule_set(_free_name(name), version.house, owner, note=version.true_note)
    copy.owner = owner
    copy.save(update_fields=["owner"])
    add_material(Material.on(Shelf(source)), Shelf(copy), owner.pk)
    return copy


def _free_name(wanted: str) -> str:
    endings = (f" ({number})" if number > 1 else "" for number in count(1))
    names = (wanted[: _LONGEST_NAME - len(ending)].rstrip() + ending for ending in endings)
    return next(name for name in names if not RuleSet.objects.filter(name=name).exists())
