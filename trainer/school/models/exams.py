from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tables.houserules.models import RuleVersion
from trainer.models import Shift

from .classes import Enrolment, SchoolClass

FORMAT = 1


class Exam(models.Model):
    """`terms` holds its sections, time limit, pass mark, speed standard and fatal mistakes."""

    school_class = models.ForeignKey(SchoolClass, models.PROTECT, related_name="exams")
    title = models.CharField(max_length=80)
    terms = models.JSONField()
    attempts_allowed = models.PositiveSmallIntegerField(default=1)
    is_open = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title


class Sitting(models.Model):
    """It has its own copy of the exam's title and terms. Once finished it never changes.

    `percent`, `is_passed` and `result` are empty until then.
    """

    exam = models.ForeignKey(Exam, models.PROTECT, related_name="sittings")
    enrolment = models.ForeignKey(Enrolment, models.PROTECT, related_name="sittings")
    number = models.PositiveSmallIntegerField()
    format = models.PositiveSmallIntegerField(default=FORMAT)
    title = models.CharField(max_length=80)
    terms = models.JSONField()
    rule_version = models.ForeignKey(RuleVersion, models.PROTECT, related_name="+")
    shift = models.OneToOneField(Shift, models.PROTECT, null=True, related_name="sitting")
    started_at = models.DateTimeField(default=timezone.now)
    deadline = models.DateTimeField()
    finished_at = models.DateTimeField(null=True)
    percent = models.PositiveSmallIntegerField(null=True)
    is_passed = models.BooleanField(null=True)
    result = models.JSONField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["exam", "enrolment", "number"], name="one_sitting_a_number"
            )
        ]
        verbose_name = _("exam sitting")
        verbose_name_plural = _("exam sittings")

    def __str__(self) -> str:
        return self.title


class SittingQuestion(models.Model):
    """Kept apart from drill attempts, so that nothing of a sitting reaches progress or review."""

    sitting = models.ForeignKey(Sitting, models.PROTECT, related_name="questions")
    number = models.PositiveSmallIntegerField()
    skill = models.CharField(max_length=40)
    kind = models.CharField(max_length=40)
    given = models.JSONField()
    key = models.JSONField()
    asked_at = models.DateTimeField(null=True)
    answer = models.JSONField(null=True)
    chips = models.JSONField(default=list)
    is_right = models.BooleanField(null=True)
    mistake = models.CharField(max_length=40, default="")
    answered_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["sitting", "number"], name="one_question_a_number")
        ]

    def __str__(self) -> str:
        return f"{self.sitting_id}:{self.number}"
