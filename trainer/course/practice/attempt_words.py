"""An attempt in the reader's language, for templates."""

from dataclasses import dataclass
from functools import cached_property

from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import stake_of
from trainer.dealing.mistakes import Mistake
from trainer.dealing.notation import read_piles
from trainer.drills.answers import Money
from trainer.drills.course import all_skills
from trainer.drills.exhibits.basic import Chips
from trainer.drills.skill import Explanation, Posed, Skill
from trainer.models import Attempt


@dataclass(frozen=True)
class Asked:
    """It holds no key, so no template can show one."""

    number: int
    rule_version_id: int
    skill: Skill
    house: House
    posed: Posed

    @classmethod
    def of(cls, attempt: Attempt) -> "Asked":
        skill, house = all_skills()[attempt.skill], attempt.rule_version.house
        posed = skill.pose(house, attempt.kind, attempt.given)
        return cls(attempt.pk, attempt.rule_version_id, skill, house, posed)


@dataclass(frozen=True)
class Answered:
    attempt: Attempt

    @cached_property
    def asked(self) -> Asked:
        return Asked.of(self.attempt)

    @property
    def key(self) -> str:
        return self.asked.posed.form.words(self.attempt.key)

    @property
    def answer(self) -> str:
        return self.asked.posed.form.words(self.attempt.answer)

    @property
    def corrections(self) -> list[str]:
        return self.asked.posed.form.corrections(self.attempt.key, self.attempt.answer)

    @cached_property
    def mistake(self) -> Mistake | None:
        attempt, asked = self.attempt, self.asked
        if attempt.is_right:
            return None
        return asked.skill.diagnose(asked.house, attempt.question, attempt.answer)

    @property
    def explanation(self) -> Explanation:
        return self.asked.skill.explain(self.asked.house, self.attempt.kind, self.attempt.given)

    @cached_property
    def cleaner(self) -> Chips | None:
        """The same amount in fewer of the chips that were on offer, if there is such a way."""
        form, built = self.asked.posed.form, read_piles(self.attempt.chips)
        if not (built and isinstance(form, Money)):
            return None
        fewest = form.fewest(stake_of(built))
        is_cleaner = 0 < sum(pile.chips for pile in fewest) < sum(pile.chips for pile in built)
        return Chips(fewest) if is_cleaner else None
