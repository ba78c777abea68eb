"""Which versions of a rule set give a skill the same answer keys.

Evidence is stored with its version and compared here when it is read, so a setting that a later
release adds has its default in every stored version, and takes nothing from anybody.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from django.db.models import Q

from tables.blackjack.house.house_rules import House
from tables.blackjack.side_bets.bets import SideBet
from tables.houserules.models import RuleVersion
from trainer.drills.course import all_skills
from trainer.drills.marks import Mark
from trainer.drills.skill import Skill


def settings_of(house: House) -> dict[str, object]:
    """By the names in `Skill.depends_on`. A premium hand that is off has no entry."""
    # Rewording a stock step changes no key.
    checklists = {"checklists": house.procedure.step_orders}
    of_procedure = (house.procedure.to_mapping() | checklists).items()
    bets = {name: _without_titles(bet) for name, bet in house.rules.side_bets.items()}
    written = replace(house, rules=replace(house.rules, side_bets=bets)).to_mapping()
    # A second backer is paid as the first is.
    written["bettors_per_spot"] = min(house.rules.bettors_per_spot, 2)
    return written | {f"procedure.{name}": value for name, value in of_procedure}


def _without_titles(bet: SideBet) -> SideBet:
    """Rewording a bet or a line changes no key."""
    return replace(bet, title="", lines=tuple(line._replace(title="") for line in bet.lines))


class Keys:
    """Those of one version. It reads the others in one query, the first time that it needs one."""

    def __init__(self, version: RuleVersion) -> None:
        self.version = version
        self._deciding: dict[tuple[str, int | None], object] = {}

    @cached_property
    def _versions(self) -> dict[int | None, RuleVersion]:
        rows = RuleVersion.objects.filter(rule_set_id=self.version.rule_set_id)
        return {row.pk: row for row in rows}

    @cached_property
    def _settings(self) -> dict[int | None, dict[str, object]]:
        readable = (row for row in self._versions.values() if row.is_readable)
        return {row.pk: settings_of(row.house) for row in readable}

    def compare_also(self, version_ids: Iterable[int]) -> None:
        """With those of other rule sets, which otherwise have other keys for every skill."""
        for row in RuleVersion.objects.filter(
            pk__in=[pk for pk in version_ids if pk not in self._versions]
        ):
            if row.is_readable:
                self._settings[row.pk] = settings_of(row.house)

    def _decided_by(self, skill: Skill, version_id: int | None) -> object:
        """Equal for two versions if they give the skill the same keys."""
        if (skill.name, version_id) not in self._deciding:
            settings = self._settings.get(version_id)
            values = settings and [settings.get(name) for name in skill.depends_on]
            self._deciding[skill.name, version_id] = version_id if values is None else values
        return self._deciding[skill.name, version_id]

    def are_same(self, skill: Skill, version_id: int | None) -> bool:
        if version_id == self.version.pk or not skill.depends_on:
            return True
        return self._decided_by(skill, version_id) == self._decided_by(skill, self.version.pk)

    def changed(self, version_id: int, skills: Iterable[Skill] | None = None) -> list[Skill]:
        """Those with other keys under that version. Dealing a table takes all of them."""
        asked = all_skills().values() if skills is None else skills
        return [skill for skill in asked if not self.are_same(skill, version_id)]

    def other_versions(self, skill: Skill) -> list[int]:
        return [row.pk for row in self._versions.values() if not self.are_same(skill, row.pk)]

    def same_for(self, skill: Skill) -> Q:
        """Filters one skill's rows by their `rule_version`."""
        return ~Q(rule_version__in=self.other_versions(skill))

    @cached_property
    def same_for_own_skill(self) -> Q:
        """Filters rows by their `skill` and `rule_version`."""
        chosen = Q()
        for skill in all_skills().values():
            if others := self.other_versions(skill):
                chosen &= ~Q(skill=skill.name, rule_version__in=others)
        return chosen

    def counting(self, skill: Skill, marks: Sequence[Mark]) -> list[Mark]:
        return [mark for mark in marks if self.are_same(skill, mark.version)]

    def not_counting(self, skill: Skill, marks: Sequence[Mark]) -> list[Mark]:
        return [mark for mark in marks if not self.are_same(skill, mark.version)]

    def outdated(self, skill: Skill, marks: Sequence[Mark]) -> list[list[Mark]]:
        """The marks under each earlier set of keys. A later one is no affair of this version's."""
        by_keys: dict[str, list[Mark]] = {}
        for mark in self.not_counting(skill, marks):
            version = self._versions.get(mark.version)
            if version and version.number < self.version.number:
                by_keys.setdefault(repr(self._decided_by(skill, version.pk)), []).append(mark)
        return list(by_keys.values())

    def level_reached(self, skill: Skill, levels: dict[str, int]) -> int:
        """`levels` is a standing's."""
        reached = (level for pk, level in levels.items() if self.are_same(skill, int(pk)))
        return max(reached, default=1)
