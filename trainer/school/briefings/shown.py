"""A briefing's changes and questions, in the shapes that the drills' templates take."""

from dataclasses import dataclass
from functools import cached_property

from tables.houserules.models import RuleVersion
from trainer.course.practice.attempt_words import Answered, Asked
from trainer.drills.briefing.changes import Change, changes_between
from trainer.drills.briefing.questions import questions_on
from trainer.drills.briefing.skill import BriefingSkill
from trainer.models import Attempt

from ..models import Briefing, BriefingQuestion


@dataclass(frozen=True)
class Worked(Answered):
    """Its `attempt` is never saved, and has the id of the briefing's question."""

    skill: BriefingSkill

    @cached_property
    def asked(self) -> Asked:
        attempt, house = self.attempt, self.attempt.rule_version.house
        posed = self.skill.pose(house, attempt.kind, attempt.given)
        return Asked(attempt.pk, attempt.rule_version_id, self.skill, house, posed)


def skill_of(briefing: Briefing) -> BriefingSkill:
    return BriefingSkill(briefing.before.house)


def worked(briefing: Briefing, question: BriefingQuestion) -> Worked:
    shared = ("pk", "kind", "given", "key", "answer", "chips", "is_right", "answered_at")
    fields = {name: getattr(question, name) for name in shared}
    return Worked(Attempt(rule_version=briefing.after, **fields), skill_of(briefing))


def told(before: RuleVersion, after: RuleVersion) -> list[Change]:
    """The note on another rule set is for those who may read that one."""
    earlier_note = before.true_note if before.rule_set_id == after.rule_set_id else ""
    return changes_between(before.house, after.house, (earlier_note, after.true_note))


def samples(before: RuleVersion, after: RuleVersion) -> list[Worked]:
    """Such questions as a dealer gets, for an instructor to read with their keys."""
    skill, drawn = BriefingSkill(before.house), questions_on(before.house, after.house, "preview")
    return [
        Worked(Attempt(pk=place, rule_version=after, kind=q.kind, given=q.given, key=q.key), skill)
        for place, q in enumerate(drawn, 1)
    ]
