"""What is waiting for a trainee, and the one thing to do next."""

from dataclasses import dataclass
from datetime import datetime
from typing import Self

from trainer.drills.marks import SCORED_ANSWERS

from ..review import MOST_COUNTED, due_kinds, mistakes_waiting
from ..trainee import Trainee
from .mastery import Chapter, Count, Mastery, Stage, chapters_of, masteries_of


@dataclass(frozen=True, slots=True)
class Agenda:
    """`due` counts kinds of question, and `mistakes` counts questions."""

    masteries: list[Mastery]
    due: int
    mistakes: int

    @classmethod
    def of(cls, trainee: Trainee, now: datetime) -> Self:
        return cls(masteries_of(trainee), len(due_kinds(trainee, now)), mistakes_waiting(trainee))

    @property
    def current(self) -> Mastery | None:
        """The skill that the course has come to, after any that needs a recheck."""
        required = [mastery for mastery in self.masteries if not mastery.skill.is_elective]
        required.sort(key=lambda mastery: mastery.stage is not Stage.RECHECK)
        return next((mastery for mastery in required if mastery.stage is not Stage.MASTERED), None)

    @property
    def mistakes_text(self) -> str:
        return f"{self.mistakes}+" if self.mistakes >= MOST_COUNTED else str(self.mistakes)

    @property
    def has_short_lessons(self) -> bool:
        return any(mastery.goal.answers < SCORED_ANSWERS for mastery in self.masteries)

    @property
    def done(self) -> Count:
        return Count.of(self.masteries)

    @property
    def chapters(self) -> list[Chapter]:
        return chapters_of(self.masteries)
