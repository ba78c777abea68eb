"""Shows and marks a briefing's questions, as any skill does its own."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from tables.blackjack.house.house_rules import House
from tables.houserules.changes import facts
from trainer.dealing.notation import Json

from ..answers import OneOf, Option
from ..exhibits.basic import Exhibit
from ..skill import Explanation, Posed, Question, Skill


@dataclass(frozen=True)
class BriefingSkill(Skill):
    """It is in no course, so `all_skills` lacks it. Every `house` is the new version's.

        skill = BriefingSkill(before)
        posed = skill.pose(after, question.kind, question.given)
        reply = posed.form.read(sent)  # Raises UnreadableError, which is no miss.
        is_right = reply.value == question.key
        mistake = None if is_right else skill.diagnose(after, question, reply.value)
        working = skill.explain(after, question.kind, question.given)

    `Asked(number, version_id, skill, after, posed)` is what trainer/practice/asked.html draws, and
    an `Answered` whose `asked` is that is what miss.html draws. The answer that was right under
    the old rules is diagnosed with the code "old_rule". Only the value is marked, never the chips.
    """

    before: House

    name = "briefing"

    def lesson(self, house: House) -> Iterator[Exhibit]:
        """`changes_between` is the lesson."""
        return iter(())

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        """`questions_on` draws them all at once."""
        return None

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        old, new = (facts(each)[tuple(given["path"])] for each in (self.before, house))
        options = [Option("old", old.value), Option("new", new.value)]
        return Posed(new.label, (), OneOf(options[::-1] if given["is_new_first"] else options))

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        return Explanation([facts(house)[tuple(given["path"])].value], "new")
