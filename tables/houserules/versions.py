"""Saving rules. Every save is a new version, and no version ever changes."""

from typing import Any

from django.dispatch import Signal

from tables.blackjack.house import House
from tables.storage import writing

from .models import RuleSet, RuleVersion

# Sent with `version` inside the saving transaction.
version_saved = Signal()


class EditConflictError(Exception):
    """Somebody saved a newer version than the one that was being edited."""


def create_rule_set(name: str, house: House, by: Any = None, *, note: str = "") -> RuleSet:
    with writing():
        rule_set = RuleSet.objects.create(name=name)
        rule_set.newest = save_version(rule_set, house, by, note=note)
    return rule_set


def save_version(
    rule_set: RuleSet, house: House, by: Any = None, *, based_on: int | None = None, note: str = ""
) -> RuleVersion:
    """`based_on` is the number of the version that the editor saw."""
    with writing():
        locked = RuleSet.objects.select_for_update().get(pk=rule_set.pk)
        number = locked.newest.number if locked.newest else 0
        if based_on is not None and based_on != number:
            raise EditConflictError
        version = RuleVersion.objects.create(
            rule_set=locked, number=number + 1, document=house.to_mapping(), note=note, saved_by=by
        )
        locked.newest = version
        locked.save(update_fields=["newest"])
        version_saved.send(RuleVersion, version=version)
    return version
