"""A rule set's versions, each beside the one before it."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from .changes import changes_since, facts
from .models import RuleVersion
from .settings.block import Fact


class Entry(NamedTuple):
    version: RuleVersion
    previous: RuleVersion | None

    @property
    def changes(self) -> list[str]:
        old, new = self.previous, self.version
        if old and not (old.is_readable and new.is_readable):
            return [_("What changed is not known, because one of the versions cannot be read.")]
        return changes_since(old, new.house, new.true_note) if old else []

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
