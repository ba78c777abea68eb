"""A lesson of the house's manual, as the skill that its questions make."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random

from django.utils.functional import lazy
from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House

from ..marks import FEWEST_TIMED, SCORED_ANSWERS
from ..skill import Kind, Question
from .house_questions import HouseQuestions, language_to_show

# What the names of their skills start with.
OF_A_LESSON = "lesson-"
# In a question's `given`, the titles that its lesson had when it was asked.
LESSON_TITLES = "lesson"
# The answer after a miss is not timed, and the rest must be enough to judge speed by.
FEWEST_SCORED = FEWEST_TIMED + 1

Titles = tuple[tuple[str, str], ...]


def skill_name_of(number: int) -> str:
    return f"{OF_A_LESSON}{number}"


def lesson_number(skill_name: str) -> int | None:
    """None for any other skill."""
    found = re.fullmatch(rf"{OF_A_LESSON}([1-9][0-9]{{0,17}})", skill_name)
    return int(found[1]) if found else None


def is_written(skill_name: str) -> bool:
    """Whether instructors write its questions."""
    return skill_name == HouseQuestions.name or lesson_number(skill_name) is not None


def read_titles(stored: Mapping[str, str]) -> Titles:
    return tuple(sorted(stored.items()))


def title_to_show(titles: Mapping[str, str]) -> str:
    return titles[language_to_show(titles)] if titles else _("A deleted lesson")


def answers_to_score(questions: int) -> int:
    """Each question twice. Thirty answers to three questions would only be a chore."""
    return max(FEWEST_SCORED, min(2 * questions, SCORED_ANSWERS))


_lazy_title = lazy(title_to_show, str)


@dataclass(frozen=True)
class LessonQuestions(HouseQuestions):
    number: int = 0
    titles: Titles = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "name", skill_name_of(self.number))
        object.__setattr__(self, "title", _lazy_title(dict(self.titles)))
        object.__setattr__(self, "scored_answers", answers_to_score(len(self.written)))

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        asked = super().ask(house, kind, random)
        return asked and replace(asked, given=asked.given | {LESSON_TITLES: dict(self.titles)})


@dataclass(frozen=True)
class PastLesson(LessonQuestions):
    """As it was when a record ended, with so many `questions`. It is scored, and never posed."""

    questions: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "kinds", (Kind(self.name, 1, self.title),))
        object.__setattr__(self, "scored_answers", answers_to_score(self.questions))

    def ask(self, house: House, kind: str, random: Random) -> Question:
        return Question(kind, {}, None)
