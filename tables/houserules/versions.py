"""Saving rules. Every save is a new version, and no version ever changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.dispatch import Signal

from tables.blackjack.house.house_rules import House
from tables.lib.locks import exclusively

from .models import RuleSet, RuleVersion

# Sent with `version` inside the saving transaction.
version_saved = Signal()


class EditConflictError(Exception):
    """Somebody saved a newer version than the one that was being edited."""


@contextmanager
def revising(rule_set_id: int) -> Iterator[RuleSet]:
    """A write transaction, with the rule set as it is now and nobody moving at its tables."""
    with exclusively("rules"):
        rule_set = RuleSet.objects.get(pk=rule_set_id)
        # A move holds its table and may then refer to the rule set, so tables are locked first.
        list(rule_set.tables.select_for_update().order_by("pk").values_list("pk"))
        yield rule_set


def create_rule_set(name: str, house: House, by: Any = None, *, note: str = "") -> RuleSet:
    with exclusively("rules"):
        rule_set = RuleSet.objects.create(name=name)
        rule_set.newest = save_version(rule_set, house, by, note=note)
    return rule_set


def save_version(
    rule_set: RuleSet, house: House, by: Any = None, *, based_on: int | None = None, note: str = ""
) -> RuleVersion:
    """`based_on` is the number of the version that the editor saw."""
    with revising(rule_set.pk) as stored:
        number = stored.newest.number if stored.newest else 0
        if based_on is not None and based_on != number:
            raise EditConflictError
        version = RuleVersion.objects.create(
            rule_set=stored, number=number + 1, document=house.to_mapping(), note=note, saved_by=by
        )
        stored.newest = version
        stored.save(update_fields=["newest"])
        version_saved.send(RuleVersion, version=version)
    return version
