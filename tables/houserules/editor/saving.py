"""What publishing does: nothing twice, and nothing over somebody else's work."""

from typing import Any, NamedTuple

from django.db import IntegrityError

from tables.blackjack.house.house_rules import House

from ..models import RuleSet
from ..versions import EditConflictError, create_rule_set, revising, save_version


class NameTakenError(Exception):
    """The unique constraint decides: two admins could both pass a check made beforehand."""


class Revision(NamedTuple):
    rule_set: RuleSet
    is_renamed: bool
    has_new_version: bool


def create(name: str, house: House, note: str, by: Any) -> RuleSet:
    try:
        return create_rule_set(name, house, by, note=note)
    except IntegrityError as error:
        if same := already_created(name, house, note, by):
            return same
        raise NameTakenError from error


def already_created(name: str, house: House, note: str, by: Any) -> RuleSet | None:
    """What the same form made, if it has been sent before."""
    same = RuleSet.objects.filter(name=name, newest__number=1, newest__saved_by=by).first()
    return same if same and same.current.holds(house, note) else None


def revise(
    pk: int, name: str, house: House, note: str, by: Any, *, based_on: int, name_seen: str
) -> Revision:
    with revising(pk) as rule_set:
        # A rename makes no version, so `based_on` cannot tell that somebody made one.
        is_renamed = name not in (name_seen, rule_set.name)
        if is_renamed:
            if name_seen != rule_set.name:
                raise EditConflictError
            rule_set.name = name
            try:
                rule_set.save(update_fields=["name"])
            except IntegrityError as error:
                raise NameTakenError from error
        has_new_version = not rule_set.current.holds(house, note)
        if has_new_version:
            rule_set.newest = save_version(rule_set, house, by, based_on=based_on, note=note)
    return Revision(rule_set, is_renamed, has_new_version)
