"""A rule set's versions, each beside the one before it."""

from collections.abc import Iterable
from typing import NamedTuple

from .changes import Fact, changes, facts
from .models import RuleVersion


class Entry(NamedTuple):
    version: RuleVersion
    previous: RuleVersion | None

    @property
    def changes(self) -> list[str]:
        return changes(self.previous.house, self.version.house) if self.previous else []

    @property
    def follows_a_gap(self) -> bool:
        return self.version.number != (self.previous.number if self.previous else 0) + 1

    @property
    def facts(self) -> list[Fact]:
        return list(facts(self.version.house).values())


def entries(newest_first: Iterable[RuleVersion]) -> list[Entry]:
    """For a run of one set's versions. Deleted ones leave gaps in the numbers."""
    versions = list(newest_first)
    if not versions:
        return []
    last = versions[-1]
    earlier = RuleVersion.objects.filter(rule_set=last.rule_set_id, number__lt=last.number)
    previous = [*versions[1:], earlier.order_by("number").last()]
    return list(map(Entry, versions, previous))
