"""A rule set's versions, each beside the one before it."""

from typing import NamedTuple

from .changes import Fact, changes, facts
from .models import RuleSet, RuleVersion


class Entry(NamedTuple):
    version: RuleVersion
    changes: list[str]

    @property
    def facts(self) -> list[Fact]:
        return list(facts(self.version.house).values())


def entries(rule_set: RuleSet, first: int, last: int) -> list[Entry]:
    """The versions numbered from `first` to `last`, newest first."""
    wanted = rule_set.versions.filter(number__range=(first - 1, last)).select_related("saved_by")
    versions = {version.number: version for version in wanted.order_by("-number")}
    return [
        Entry(version, changes(versions[number - 1].house, version.house) if number > 1 else [])
        for number, version in versions.items()
        if number >= first
    ]
