"""How each mode of practice chooses its next question."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from django.db.models import F, QuerySet
from django.utils import timezone

from trainer.drills.answers import HandTotal, Money
from trainer.drills.marks import Score
from trainer.drills.skill import Group, Kind, Question, Skill
from trainer.drills.skills.lessons import LessonQuestions
from trainer.models import Attempt, Sprint

from ..review import REVIEW_STREAM, due_kinds, mistakes_to_redo
from ..trainee import Trainee
from .timing import milliseconds_between

SPRINT_TIME = timedelta(seconds=60)
TRIES_FOR_A_NEW_QUESTION = 10
# A kind that is always missed comes up this many times more than one that never is.
WEIGHT_OF_MISSES = 3


class Draw(NamedTuple):
    skill: Skill
    question: Question
    redoes: Attempt | None = None


@dataclass(frozen=True)
class Mode(ABC):
    trainee: Trainee

    # Whether the next question waits behind the working of a miss.
    stops_at_a_miss = True
    # Whether a spoken miss can be taken back.
    allows_misheard = True

    @property
    @abstractmethod
    def stream(self) -> str: ...

    @abstractmethod
    def draw(self, previous: Attempt | None, random: Random) -> Draw | None:
        """None when there is nothing left to ask."""

    @property
    def attempts(self) -> QuerySet[Attempt]:
        return self.trainee.attempts.filter(stream=self.stream)

    @property
    def is_over(self) -> bool:
        return self.is_over_at(timezone.now())

    def is_over_at(self, moment: datetime) -> bool:
        return False

    @property
    def is_narrow(self) -> bool:
        return False

    def count(self, attempt: Attempt) -> None:  # noqa: B027
        """Called in the transaction that grades an answer."""

    def _fresh(self, skill: Skill, kind: Kind, previous: Attempt | None, random: Random) -> Draw:
        for _ in range(TRIES_FOR_A_NEW_QUESTION):
            question = self.trainee.course.ask(skill, kind, random)
            if not (previous and _gives_away(previous, skill, question, self.trainee)):
                break
        return Draw(skill, question)


def _gives_away(previous: Attempt, skill: Skill, question: Question, trainee: Trainee) -> bool:
    """The last verdict is on the page. But never to repeat a choice would be a hint too."""
    if question.key != previous.key:
        return False
    form = skill.pose(trainee.house, question.kind, question.given).form
    return question.given == previous.given or isinstance(form, Money | HandTotal)


@dataclass(frozen=True)
class Practice(Mode):
    """With no level or kind chosen, it follows the level that the trainee has reached."""

    skill: Skill
    chosen_level: int | None = None
    chosen_kind: Kind | None = None

    @property
    def stream(self) -> str:
        narrowed = self.chosen_kind.name if self.chosen_kind else self.chosen_level or ""
        return practice_stream(self.skill.name, narrowed)

    @property
    def level(self) -> int:
        if self.chosen_kind:
            return self.chosen_kind.level
        return self.chosen_level or self.trainee.level(self.skill)

    @property
    def is_narrow(self) -> bool:
        return self.chosen_kind is not None

    def score(self) -> Score:
        if self.chosen_kind is None:
            marks = self.trainee.marks(self.skill)
            return Score.at_level(self.level, marks, self.skill.scored_answers)
        return Score.of(self.trainee.marks_by_kind(self.skill).get(self.chosen_kind.name, ()))

    def draw(self, previous: Attempt | None, random: Random) -> Draw:
        kind = self.chosen_kind or self._kind(previous, random)
        return self._fresh(self.skill, kind, previous, random)

    def _kind(self, previous: Attempt | None, random: Random) -> Kind:
        missed = {
            name: sum(not mark.is_faultless for mark in marks) / len(marks)
            for name, marks in self.trainee.marks_by_kind(self.skill).items()
            if marks
        }
        kinds = self.trainee.course.kinds(self.skill, self.level)
        if isinstance(self.skill, LessonQuestions):
            # A lesson is judged by few answers, which must leave none of its questions out.
            unasked = [kind for kind in kinds if kind.name not in missed]
            others = [kind for kind in kinds if not previous or kind.name != previous.kind]
            kinds = unasked or others or kinds
        # One that was never asked counts as half missed, so that none is left out for long.
        weights = [1 + WEIGHT_OF_MISSES * missed.get(kind.name, 0.5) for kind in kinds]
        return random.choices(kinds, weights)[0]


@dataclass(frozen=True)
class Sprinting(Mode):
    """Kinds come evenly, so that one sprint can be compared with another."""

    skill: Skill
    sprint: Sprint

    stops_at_a_miss = False
    # A record would rest on the trainee's own word.
    allows_misheard = False

    @property
    def stream(self) -> str:
        return f"sprint {self.sprint.pk}"

    @property
    def milliseconds_left(self) -> int:
        return milliseconds_between(timezone.now(), self.sprint.ends_at)

    def is_over_at(self, moment: datetime) -> bool:
        """Also once the keys have changed, or its score would be of two sets of rules."""
        has_keys = self.trainee.keys.are_same(self.skill, self.sprint.rule_version_id)
        return moment >= self.sprint.ends_at or not has_keys

    def draw(self, previous: Attempt | None, random: Random) -> Draw | None:
        kinds = self.trainee.course.kinds(self.skill, self.sprint.level)
        return self._fresh(self.skill, random.choice(kinds), previous, random) if kinds else None

    def count(self, attempt: Attempt) -> None:
        Sprint.objects.filter(pk=self.sprint.pk).update(
            answered=F("answered") + 1,
            right=F("right") + int(attempt.is_right is True),
            improper=F("improper") + int(attempt.is_proper is False),
        )
        self.sprint.refresh_from_db()


class Review(Mode):
    stream = REVIEW_STREAM

    def draw(self, previous: Attempt | None, random: Random) -> Draw | None:
        due = due_kinds(self.trainee, timezone.now())
        last = (previous.skill, previous.kind) if previous else None
        others = [(skill, kind) for skill, kind in due if (skill.name, kind.name) != last]
        return self._fresh(*random.choice(others or due), previous, random) if due else None


class Mistakes(Mode):
    stream = "mistakes"

    def draw(self, previous: Attempt | None, random: Random) -> Draw | None:
        while missed := mistakes_to_redo(self.trainee).first():
            if found := self.trainee.course.find(missed.skill, missed.kind):
                skill, kind = found
                if self._can_repeat(missed, skill):
                    return Draw(skill, missed.question, missed)
                return self._fresh(skill, kind, previous, random)._replace(redoes=missed)
            mistakes_to_redo(self.trainee).filter(skill=missed.skill, kind=missed.kind).update(
                awaits_redo=False
            )
        return None

    def _can_repeat(self, missed: Attempt, skill: Skill) -> bool:
        """Not if it was missed again, nor if the rules or an instructor may have changed it."""
        return (
            missed.redoes_id is None
            and missed.rule_version_id == self.trainee.version.pk
            and skill.group is not Group.HOUSE
        )


def practice_stream(skill: str, level_or_kind: int | str) -> str:
    return f"practice {skill} {level_or_kind}"
