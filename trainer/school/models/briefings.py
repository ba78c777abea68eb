from django.conf import settings
from django.db import models
from django.utils import timezone

from tables.houserules.models import RuleVersion

from .assignments import Assignment
from .classes import Enrolment, SchoolClass


class Adoption(models.Model):
    """A class's move to a newer version, on `day`. It is only scheduled until `adopted_at`."""

    school_class = models.ForeignKey(SchoolClass, models.PROTECT, related_name="adoptions")
    before = models.ForeignKey(RuleVersion, models.PROTECT, related_name="+")
    after = models.ForeignKey(RuleVersion, models.PROTECT, related_name="+")
    day = models.DateField()
    decided_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    adopted_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["school_class"],
                condition=models.Q(adopted_at=None),
                name="one_scheduled_adoption",
            )
        ]

    def __str__(self) -> str:
        return f"{self.school_class_id} {self.day}"


class Briefing(models.Model):
    """One person's, on what changed from `before` to `after`. It serves all of their classes.

    `acknowledged_at` and `passed_at` are each set once. It may be passed ahead of the rules, and
    `took_effect_at` is empty until a class of theirs has them.
    """

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="briefings")
    before = models.ForeignKey(RuleVersion, models.PROTECT, related_name="+")
    after = models.ForeignKey(RuleVersion, models.PROTECT, related_name="+")
    acknowledged_at = models.DateTimeField(null=True)
    passed_at = models.DateTimeField(null=True)
    took_effect_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "before", "after"], name="briefed_once"),
            models.CheckConstraint(
                condition=models.Q(passed_at=None) | models.Q(acknowledged_at__isnull=False),
                name="acknowledged_before_passing",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user_id} {self.before_id} {self.after_id}"


class BriefingDuty(models.Model):
    """A class asks a member for a briefing, by `due_on`, the day from which it `is_in_force`.

    It is dropped if the rules move on, or the adoption is cancelled, before it is done with.
    """

    enrolment = models.ForeignKey(Enrolment, models.PROTECT, related_name="briefing_duties")
    briefing = models.ForeignKey(Briefing, models.PROTECT, related_name="duties")
    due_on = models.DateField()
    is_in_force = models.BooleanField()
    dropped_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["enrolment", "briefing"], name="one_duty_a_briefing")
        ]

    def __str__(self) -> str:
        return f"{self.enrolment_id} {self.briefing_id}"


class BriefingAttempt(models.Model):
    """One try at a briefing's questions. `needed` of the `total` must be `right`."""

    briefing = models.ForeignKey(Briefing, models.PROTECT, related_name="attempts")
    number = models.PositiveIntegerField()
    total = models.PositiveSmallIntegerField()
    needed = models.PositiveSmallIntegerField()
    right = models.PositiveSmallIntegerField(default=0)
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["briefing", "number"], name="one_try_a_number")
        ]

    def __str__(self) -> str:
        return f"{self.briefing_id}:{self.number}"

    @property
    def is_passed(self) -> bool:
        return self.finished_at is not None and self.right >= self.needed


class BriefingQuestion(models.Model):
    """Kept apart from drill attempts, since it may be under rules that have yet to come."""

    attempt = models.ForeignKey(BriefingAttempt, models.PROTECT, related_name="questions")
    number = models.PositiveSmallIntegerField()
    skill = models.CharField(max_length=40)
    kind = models.CharField(max_length=40)
    given = models.JSONField()
    key = models.JSONField()
    answer = models.JSONField(null=True)
    chips = models.JSONField(default=list)
    is_right = models.BooleanField(null=True)
    mistake = models.CharField(max_length=40, default="")
    answered_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["attempt", "number"], name="one_question_a_place")
        ]

    def __str__(self) -> str:
        return f"{self.attempt_id}:{self.number}"


class Arrival(models.Model):
    """What a member owes for having joined at `joined_at` has been worked out."""

    enrolment = models.OneToOneField(Enrolment, models.CASCADE, related_name="arrival")
    joined_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.enrolment_id)


class Recheck(models.Model):
    """Marks an assignment that a change of rules set, so that the next change can replace it."""

    assignment = models.OneToOneField(Assignment, models.CASCADE, related_name="recheck")

    def __str__(self) -> str:
        return str(self.assignment_id)
