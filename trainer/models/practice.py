"""Every question put to a trainee, and the running totals that spare pages from reading them."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.houserules.models import RuleSet, RuleVersion
from trainer.drills.course import skill_called
from trainer.drills.marks import SCORED_ANSWERS, Mark, Score, read_marks
from trainer.drills.skill import Question, Skill
from trainer.drills.skills.house_questions import HouseQuestions
from trainer.drills.skills.lessons import LESSON_TITLES, OF_A_LESSON, lesson_number

FORMAT = 1
# With its number, the stream of a question that was taken back before it was answered.
WITHDRAWN = "withdrawn"
# Filters attempts: a wrong answer, or the right amount in chips that no dealer would use.
FAULTY = Q(is_right=False) | Q(is_proper=False)
# Filters any rows by their `skill`: those whose questions instructors write.
OF_WRITTEN_SKILLS = Q(skill=HouseQuestions.name) | Q(skill__startswith=OF_A_LESSON)


class Sprint(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    rule_set = models.ForeignKey(RuleSet, models.PROTECT, related_name="+")
    rule_version = models.ForeignKey(RuleVersion, models.PROTECT, related_name="+")
    skill = models.CharField(max_length=40)
    level = models.PositiveSmallIntegerField()
    ends_at = models.DateTimeField()
    answered = models.PositiveIntegerField(default=0)
    right = models.PositiveIntegerField(default=0)
    # The right answers that were mistakes of method.
    improper = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(
                fields=["user", "rule_set", "skill", "level", "right"], name="best_sprints"
            )
        ]
        verbose_name = _("sprint")
        verbose_name_plural = _("sprints")

    def __str__(self) -> str:
        return f"{self.skill} {self.right}/{self.answered}"


class Attempt(models.Model):
    """A question put to a trainee. Once it is answered, only `awaits_redo` changes.

    But a spoken miss may be marked as misheard, and is then neither right nor wrong.
    `stream` names the run of questions that it is part of, which has at most one open.
    """

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="attempts", verbose_name=_("user")
    )
    # The version implies it, but the constraint and the indexes need a column.
    rule_set = models.ForeignKey(RuleSet, models.PROTECT, related_name="+")
    rule_version = models.ForeignKey(
        RuleVersion, models.PROTECT, related_name="+", verbose_name=_("rule version")
    )
    stream = models.CharField(max_length=100)
    skill = models.CharField(_("skill"), max_length=40)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    kind = models.CharField(_("kind of question"), max_length=40)
    given = models.JSONField(_("question"))
    key = models.JSONField(_("right answer"))
    asked_at = models.DateTimeField(_("asked"), default=timezone.now)
    shown_again_at = models.DateTimeField(null=True)
    # False where the time also went on reading a working.
    is_timed = models.BooleanField(default=True)
    redoes = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")

    answer = models.JSONField(_("answer"), null=True)
    chips = models.JSONField(_("chips"), default=list)
    is_right = models.BooleanField(_("answered correctly"), null=True)
    # Empty where the method was not judged.
    is_proper = models.BooleanField(_("in the proper chips"), null=True)
    is_spoken = models.BooleanField(_("said aloud"), default=False)
    misheard_at = models.DateTimeField(_("marked as misheard"), null=True)
    mistake = models.CharField(_("mistake"), max_length=40, default="")
    answered_at = models.DateTimeField(_("answered"), null=True)
    # The practice time that it counted for. Where it is empty, only the two times above tell.
    milliseconds = models.PositiveIntegerField(null=True)
    # The part of it that went on being heard, and is left out of its speed.
    milliseconds_hearing = models.PositiveIntegerField(default=0)
    awaits_redo = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user", "rule_set", "stream"],
                condition=Q(answered_at__isnull=True),
                name="one_open_question",
            ),
            models.CheckConstraint(
                condition=Q(answered_at__isnull=True, answer__isnull=True, is_right__isnull=True)
                | Q(answered_at__isnull=False, answer__isnull=False, is_right__isnull=False)
                | Q(answered_at__isnull=False, is_right__isnull=True, misheard_at__isnull=False),
                name="graded_when_answered",
            ),
        ]
        indexes = [
            models.Index(fields=["user", "rule_set", "stream", "id"], name="latest_attempts"),
            models.Index(
                fields=["user", "rule_set", "id"], condition=Q(awaits_redo=True), name="to_redo"
            ),
            models.Index(fields=["user", "rule_set", "id"], condition=FAULTY, name="missed"),
        ]
        verbose_name = _("drill attempt")
        verbose_name_plural = _("drill attempts")

    def __str__(self) -> str:
        return gettext("Attempt %(number)s") % {"number": self.pk}

    @property
    def question(self) -> Question:
        return Question(self.kind, self.given, self.key)

    @property
    def taught(self) -> Skill:
        """A lesson has the title that it had then."""
        titles = self.given.get(LESSON_TITLES) if lesson_number(self.skill) else None
        return skill_called(self.skill, titles)

    @property
    def is_open(self) -> bool:
        return self.answered_at is None

    @property
    def is_faulty(self) -> bool:
        return self.is_right is False or self.is_proper is False


class Tally(models.Model):
    """`milliseconds` is practice time. `timed` counts the right answers in `timed_milliseconds`."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    rule_set = models.ForeignKey(RuleSet, models.PROTECT, related_name="+")
    skill = models.CharField(max_length=40)
    answered = models.PositiveIntegerField(default=0)
    right = models.PositiveIntegerField(default=0)
    milliseconds = models.PositiveBigIntegerField(default=0)
    timed = models.PositiveIntegerField(default=0)
    timed_milliseconds = models.PositiveBigIntegerField(default=0)

    class Meta:
        abstract = True


def scores_of(marks: Sequence[Mark], latest: int = SCORED_ANSWERS) -> list[list[Any]]:
    """[level, *its score's figures] for each level, with the one last practised last."""
    levels = reversed(dict.fromkeys(mark.level for mark in reversed(marks)))
    return [[level, *Score.at_level(level, marks, latest).write()] for level in levels]


class SkillStanding(Tally):
    """`recent` holds each level's latest answers, oldest first, as `trainer.drills.marks.Mark`s.

    It keeps them for each set of keys that the skill has had. `scores` sums them all up, so that a
    page of a whole class need not read them. `levels` has the level reached, by rule version's id.
    `undo` has what the last answer replaced, while that may be marked as misheard.
    """

    levels = models.JSONField(default=dict)
    recent = models.JSONField(default=list)
    scores = models.JSONField(null=True)
    undo = models.JSONField(null=True)
    practised_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "rule_set", "skill"], name="one_skill_standing")
        ]
        # The class view tells from this alone who has answered since it last looked.
        indexes = [
            models.Index(
                fields=["user", "rule_set", "answered", "milliseconds"], name="practice_so_far"
            )
        ]

    def __str__(self) -> str:
        return self.skill

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.scores = scores_of(read_marks(self.recent))
        super().save(*args, **kwargs)


class KindStanding(Tally):
    """`card` is the fsrs library's, and `due` repeats its date so that it can be searched."""

    kind = models.CharField(max_length=40)
    recent = models.JSONField(default=list)
    card = models.JSONField(null=True)
    due = models.DateField(default=timezone.localdate)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user", "rule_set", "skill", "kind"], name="one_kind_standing"
            )
        ]

    def __str__(self) -> str:
        return f"{self.skill} {self.kind}"


class DayTally(Tally):
    day = models.DateField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user", "rule_set", "day", "skill"], name="one_tally_a_day"
            )
        ]

    def __str__(self) -> str:
        return f"{self.day} {self.skill}"


class MistakeTally(models.Model):
    """`code` is empty for misses that reveal no mistake by name. `example` is the latest."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    rule_set = models.ForeignKey(RuleSet, models.PROTECT, related_name="+")
    rule_version = models.ForeignKey(RuleVersion, models.CASCADE, related_name="+")
    skill = models.CharField(max_length=40)
    kind = models.CharField(max_length=40)
    code = models.CharField(max_length=40)
    times = models.PositiveIntegerField(default=1)
    example = models.ForeignKey(Attempt, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user", "rule_version", "skill", "kind", "code"], name="one_tally_a_mistake"
            )
        ]

    def __str__(self) -> str:
        return f"{self.skill} {self.code}"
