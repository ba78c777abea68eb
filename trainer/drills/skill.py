"""What a skill is. A question is stored as JSON, and put into words each time it is shown."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from random import Random
from typing import NamedTuple

from django_stubs_ext import StrOrPromise

from tables.blackjack.house.house_rules import House
from tables.blackjack.premiums import PREMIUMS
from trainer.dealing.mistakes import Mistake
from trainer.dealing.notation import Json, Stack

from .answers import AnswerForm
from .exhibits.basic import Exhibit
from .marks import SCORED_ANSWERS

PREMIUM_SETTINGS = (*PREMIUMS, "premiums_on")
# A dealer is likely to have met these elsewhere.
COMMON_PREMIUMS = ("five_under", "six_seven_eight", "triple_seven")
ROUNDING_SETTINGS = ("smallest_chip", "rounding")


class Group(StrEnum):
    CARDS = auto()
    PAYOUTS = auto()
    CHIPS = auto()
    PROCEDURE = auto()
    PROTECTION = auto()
    HOUSE = auto()


class Kind(NamedTuple):
    """Questions that are alike. Reviews are scheduled by kind, and levels count from 1."""

    name: str
    level: int
    title: StrOrPromise


@dataclass(frozen=True, slots=True)
class Question:
    """No page holds `given` itself: only what `Skill.pose` makes of it."""

    kind: str
    given: dict[str, Json]
    key: Json


class Posed(NamedTuple):
    prompt: str
    exhibits: Sequence[Exhibit]
    form: AnswerForm


class Explanation(NamedTuple):
    """`result` is where the steps end. It is worked out from `given`, not copied from the key."""

    steps: Sequence[Exhibit]
    result: Json

    def after(self, *opening: Exhibit) -> "Explanation":
        return Explanation([*opening, *self.steps], self.result)


class Skill(ABC):
    """`name` is in addresses and stored attempts. `place` orders the skills of a group."""

    name: str
    group: Group
    place: int
    title: StrOrPromise
    kinds: Sequence[Kind]
    # The settings that can change a question's key, as a rules file names them. Answers count only
    # under rules that agree in all of them.
    depends_on: Sequence[str]
    # The time for one answer until an instructor sets another.
    target_milliseconds: int
    # How many of the latest answers a trainee is judged by.
    scored_answers = SCORED_ANSWERS
    # An elective is there to be chosen; the course never sends a trainee to it.
    is_elective = False
    # Whether other keys call for a recheck of someone who has passed a table test but never drilled
    # it. False for a skill that is newer than some tests, whose holders would stop being ready.
    is_rechecked_undrilled = True

    def applies_to(self, house: House) -> bool:
        """False where the rules have no use for the skill."""
        return True

    @abstractmethod
    def lesson(self, house: House) -> Iterator[Exhibit]:
        """A minute's reading, in the house's own rules and chips."""

    @abstractmethod
    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        """One try at a question. A kind that gives None on every try is not asked."""

    def is_realistic(self, house: House, question: Question) -> bool:
        """False for a question that no dealer would meet. Another try is made."""
        return True

    @abstractmethod
    def pose(self, house: House, kind: str, given: Json) -> Posed: ...

    @abstractmethod
    def explain(self, house: House, kind: str, given: Json) -> Explanation: ...

    def diagnose(self, house: House, question: Question, answer: Json) -> Mistake | None:
        """Called with wrong answers only."""
        return None

    def proper_chips(self, house: House, question: Question) -> Stack | None:
        """The chips to teach for the key, or None where the method is not judged."""
        return None

    def is_proper(self, house: House, question: Question, chips: Stack) -> bool:
        """Called with the right amount only: whether a dealer here would use these chips."""
        return True
