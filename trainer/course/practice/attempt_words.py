"""An attempt in the reader's language, for templates."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from trainer.dealing.mistakes import Mistake
from trainer.dealing.notation import Stack, read_piles
from trainer.drills.skill import Explanation, Posed, Skill
from trainer.models import Attempt

from .asking import WRONG_CHIPS
from .speech import Says, says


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
        skill, house = attempt.taught, attempt.rule_version.house
        posed = skill.pose(house, attempt.kind, attempt.given)
        return cls(attempt.pk, attempt.rule_version_id, skill, house, posed)

    @property
    def says(self) -> Says | None:
        return says(self.skill, self.posed.form)


@dataclass(frozen=True)
class Answered:
    attempt: Attempt

    @cached_property
    def asked(self) -> Asked:
        return Asked.of(self.attempt)

    @cached_property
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
        if attempt.is_proper is False:
            return Mistake(WRONG_CHIPS, _("The amount was right, but not the chips."))
        if attempt.is_right is not False:
            return None
        return asked.skill.diagnose(asked.house, attempt.question, attempt.answer)

    @property
    def explanation(self) -> Explanation:
        return self.asked.skill.explain(self.asked.house, self.attempt.kind, self.attempt.given)

    @property
    def chips(self) -> Stack:
        return read_piles(self.attempt.chips)

    @cached_property
    def house_way(self) -> Stack | None:
        """The chips to teach, if the right amount was built in some that no dealer would use."""
        attempt, skill, house = self.attempt, self.asked.skill, self.asked.house
        if attempt.is_proper or not (attempt.is_right and attempt.chips):
            return None
        if attempt.is_proper is None and skill.is_proper(house, attempt.question, self.chips):
            return None
        return skill.proper_chips(house, attempt.question)
