"""Shifts in the dealer's seat. A round stores its plan and graded moves; the rest is replayed."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tables.houserules.models import RuleSet, RuleVersion
from trainer.seat.dealing import Mode

FORMAT = 2
# An exercise's rounds are copied to this key of `carried`, so that a shift outlives any change.
WRITTEN = "written"


class Exercise(models.Model):
    """Written `rounds`, in order, for one class or else for everyone under the rule set."""

    rule_set = models.ForeignKey(RuleSet, models.CASCADE, related_name="+")
    school_class = models.ForeignKey(
        "school.SchoolClass", models.CASCADE, null=True, related_name="+"
    )
    title = models.CharField(max_length=80)
    rounds = models.JSONField()
    saved_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    saved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title


class Shift(models.Model):
    """`sequence` numbers the last input that was applied, and `heard_at` is when it came.

    `carried` is the planner's state, the count so far, and under `cuts` the milliseconds that an
    audition lost to each cut of the line. `summary` is written once, at the end.
    """

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    rule_set = models.ForeignKey(RuleSet, models.PROTECT, related_name="+")
    rule_version = models.ForeignKey(RuleVersion, models.PROTECT, related_name="+")
    mode = models.CharField(max_length=10)
    options = models.JSONField()
    exercise = models.ForeignKey(Exercise, models.SET_NULL, null=True, related_name="+")
    carried = models.JSONField(default=dict)
    sequence = models.PositiveIntegerField(default=0)
    started_at = models.DateTimeField(default=timezone.now)
    heard_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)
    summary = models.JSONField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["user", "rule_set", "id"], name="latest_shifts"),
            models.Index(fields=["user", "rule_set", "ended_at"], name="ended_shifts"),
        ]
        verbose_name = _("shift")
        verbose_name_plural = _("shifts")

    def __str__(self) -> str:
        return f"{self.mode} {self.pk}"

    @property
    def mode_name(self) -> str:
        return str(Mode(self.mode).label)

    @property
    def is_exercise(self) -> bool:
        return WRITTEN in self.carried

    @property
    def deadline(self) -> datetime | None:
        """Only an exam's audition has one, which is its sitting's."""
        sitting = getattr(self, "sitting", None)
        return sitting.deadline if sitting else None

    def time_down(self, start: datetime, end: datetime) -> timedelta:
        sitting = getattr(self, "sitting", None)
        return sitting.time_down(start, end) if sitting else timedelta()

    def is_overdue(self, now: datetime) -> bool:
        return self.deadline is not None and now >= self.deadline


class ShiftRound(models.Model):
    """Each of `inputs` is a move with its `verdict`, its `milliseconds` and its `device`.

    A move that was stored in format 1 has no verdict.
    `forgiven` are moves that an audition made for the trainee at the end of the round before,
    and the amounts of a stake that ended it.
    """

    shift = models.ForeignKey(Shift, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    format = models.PositiveSmallIntegerField(default=FORMAT)
    plan = models.JSONField()
    forgiven = models.JSONField(default=list)
    inputs = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["shift", "number"], name="one_round_a_number")
        ]

    def __str__(self) -> str:
        return f"{self.shift_id}:{self.number}"
