"""One trainee practising one skill under one rule set."""

from dataclasses import dataclass
from random import Random

from django.db.models import QuerySet
from django.utils import timezone

from tables.houserules.models import RuleSet
from tables.storage import writing

from .drills.skill import Json, Question, Skill
from .models import Attempt

SCORED_ANSWERS = 30
TRIES_FOR_A_NEW_KEY = 10


@dataclass(frozen=True, slots=True)
class Score:
    right: int
    answered: int

    @property
    def is_of_the_latest(self) -> bool:
        return self.answered == SCORED_ANSWERS


@dataclass(frozen=True, slots=True)
class Practice:
    user_id: int
    rule_set: RuleSet
    skill: Skill

    @property
    def attempts(self) -> QuerySet[Attempt]:
        return Attempt.objects.filter(
            user_id=self.user_id, rule_set=self.rule_set, skill=self.skill.name
        )

    def open_attempt(self, random: Random) -> Attempt:
        """The question that waits for an answer, or else a new one under the newest rules."""
        latest = self.attempts.order_by("id").last()
        if latest and latest.is_open:
            return latest
        question = self._question_after(latest, random)
        with writing():
            # Two tabs may ask at once. Both get the question that was stored first.
            attempt, _ = Attempt.objects.get_or_create(
                user_id=self.user_id,
                rule_set=self.rule_set,
                skill=self.skill.name,
                answered_at=None,
                defaults={
                    "rule_version": self.rule_set.current,
                    "kind": question.kind,
                    "given": question.given,
                    "key": question.key,
                    "explanation": question.explanation,
                },
            )
        return attempt

    def submit(self, attempt: Attempt, answer: Json) -> bool:
        """Grade the attempt and bring it up to date. False if another answer came first."""
        now = timezone.now()
        verdict = self.skill.grade(attempt.rule_version.house, attempt.question, answer)
        with writing():
            # The condition is in the UPDATE, so of simultaneous answers only one finds it open.
            graded = self.attempts.filter(pk=attempt.pk, answered_at=None).update(
                answer=answer, is_right=verdict.is_right, mistake=verdict.mistake, answered_at=now
            )
        attempt.refresh_from_db()
        return bool(graded)

    def score(self) -> Score:
        answered = self.attempts.filter(answered_at__isnull=False).order_by("-id")
        marks = list(answered.values_list("is_right", flat=True)[:SCORED_ANSWERS])
        return Score(right=marks.count(True), answered=len(marks))

    def _question_after(self, previous: Attempt | None, random: Random) -> Question:
        """The previous key is still on the page, so it should not answer the next question."""
        for _ in range(TRIES_FOR_A_NEW_KEY):
            question = self.skill.ask(self.rule_set.current.house, random)
            if previous is None or question.key != previous.key:
                break
        return question
