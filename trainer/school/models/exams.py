from datetime import datetime, timedelta
from typing import Any, ClassVar, TypeVar

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tables.houserules.models import RuleVersion
from tables.lib.storage import AppendOnlyError
from trainer.models import Shift

from .classes import Enrolment, SchoolClass

FORMAT = 1
# After an outage: a page waits up to four seconds before it sends again.
RECONNECTING = timedelta(seconds=5)
NOTHING_MARKED = "nothing_marked"

Row = TypeVar("Row", bound="FixedOnceFinished")


class FixedOnceFinishedQuerySet(models.QuerySet[Row]):
    def refuse_if_finished(self) -> None:
        if self.filter(**{f"{self.model.FINISHED_AT}__isnull": False}).exists():
            raise AppendOnlyError(self.model.__name__)

    def update(self, **kwargs: Any) -> int:
        self.refuse_if_finished()
        return super().update(**kwargs)

    def delete(self) -> tuple[int, dict[str, int]]:
        self.refuse_if_finished()
        return super().delete()


class FixedOnceFinished(models.Model):
    """The stored row is what is asked, so a copy that was read earlier cannot overwrite it."""

    FINISHED_AT: ClassVar[str]

    objects = FixedOnceFinishedQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, **kwargs: Any) -> None:
        self._refuse_if_finished()
        super().save(**kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        self._refuse_if_finished()
        return super().delete(*args, **kwargs)

    def _refuse_if_finished(self) -> None:
        if self.pk is not None:
            FixedOnceFinishedQuerySet(type(self)).filter(pk=self.pk).refuse_if_finished()


class Exam(models.Model):
    """`terms` holds its sections, time limit, pass mark, speed standard and fatal mistakes.

    From `planned_on` its instructors are told that it is time to open it.
    """

    school_class = models.ForeignKey(SchoolClass, models.PROTECT, related_name="exams")
    title = models.CharField(max_length=80)
    terms = models.JSONField()
    attempts_allowed = models.PositiveSmallIntegerField(default=1)
    planned_on = models.DateField(null=True)
    is_open = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title

    @property
    def can_be_started(self) -> bool:
        """`is_open` outlasts archiving, so that a class reopens as it was."""
        return self.is_open and not self.school_class.is_archived


class Sitting(FixedOnceFinished):
    """It has its own copy of the exam's title and terms. Once finished it never changes.

    `percent`, `is_passed` and `result` are empty until then. The `deadline` takes in the
    `extra_minutes`, and the `outages`, each of which is a start and an end.
    `sign_outs` are the times at which its trainee signed out while it ran.
    One that was sat for a `recertification` does not set its exam for the rest of the class.
    """

    FINISHED_AT = "finished_at"

    exam = models.ForeignKey(Exam, models.PROTECT, related_name="sittings")
    enrolment = models.ForeignKey(Enrolment, models.PROTECT, related_name="sittings")
    number = models.PositiveSmallIntegerField()
    format = models.PositiveSmallIntegerField(default=FORMAT)
    title = models.CharField(max_length=80)
    terms = models.JSONField()
    rule_version = models.ForeignKey(RuleVersion, models.PROTECT, related_name="+")
    shift = models.OneToOneField(Shift, models.PROTECT, null=True, related_name="sitting")
    recertification = models.ForeignKey(
        "Recertification", models.PROTECT, null=True, related_name="sittings"
    )
    started_at = models.DateTimeField(default=timezone.now)
    deadline = models.DateTimeField()
    extra_minutes = models.PositiveSmallIntegerField(default=0)
    is_extra_attempt = models.BooleanField(default=False)
    outages = models.JSONField(default=list)
    sign_outs = models.JSONField(default=list)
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
        indexes = [
            models.Index(
                fields=["enrolment", "deadline"],
                condition=models.Q(finished_at=None),
                name="unfinished_sittings",
            )
        ]
        verbose_name = _("exam sitting")
        verbose_name_plural = _("exam sittings")

    def __str__(self) -> str:
        return self.title

    @property
    def withdrawn(self) -> list[int]:
        """The numbers of the questions that its result leaves out."""
        return list((self.result or {}).get("withdrawn", ()))

    @property
    def is_void(self) -> bool:
        """Every question was withdrawn, or its rules were damaged as it ran.

        It is neither a pass nor a fail, and uses no attempt.
        """
        return NOTHING_MARKED in (self.result or {}).get("failures", ())

    @property
    def times_down(self) -> list[tuple[datetime, datetime]]:
        return [(datetime.fromisoformat(a), datetime.fromisoformat(b)) for a, b in self.outages]

    @property
    def times_signed_out(self) -> list[datetime]:
        return [datetime.fromisoformat(each) for each in self.sign_outs]

    @property
    def seconds_given_back(self) -> int:
        lengths = (until - since + RECONNECTING for since, until in self.times_down)
        return round(sum(lengths, timedelta()).total_seconds())

    def time_down(self, start: datetime, end: datetime) -> timedelta:
        """How much of a wait for the trainee was lost to outages, and to reconnecting."""
        lost, counted_to = timedelta(), start
        for since, until in self.times_down:
            if start < until and since < end:
                back_at = min(end, until + RECONNECTING)
                lost += back_at - max(counted_to, since)
                counted_to = back_at
        return lost

    @property
    def milliseconds_left(self) -> int:
        return max(0, (self.deadline - timezone.now()) // timedelta(milliseconds=1))

    @property
    def can_go_on(self) -> bool:
        return timezone.now() < self.deadline and self.rule_version.is_readable


class SittingQuestion(FixedOnceFinished):
    """Kept apart from drill attempts, so that nothing of a sitting reaches progress or review.

    `on_screen` is the page's own count of the milliseconds that the answer took.
    """

    FINISHED_AT = "sitting__finished_at"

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
    on_screen = models.PositiveBigIntegerField(null=True)
    milliseconds_down = models.PositiveBigIntegerField(default=0)
    milliseconds_stalled = models.PositiveBigIntegerField(default=0)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["sitting", "number"], name="one_question_a_number")
        ]

    def __str__(self) -> str:
        return f"{self.sitting_id}:{self.number}"

    @property
    def milliseconds(self) -> int | None:
        """What the answer took, less any outage or stalled line."""
        if not (self.asked_at and self.answered_at):
            return None
        waited = (self.answered_at - self.asked_at) // timedelta(milliseconds=1)
        return max(0, waited - self.milliseconds_down - self.milliseconds_stalled)


class Allowance(models.Model):
    """What an instructor gave one trainee at one exam: `minutes`, or with none another attempt.

    Minutes with a `sitting` were added to it as it ran. Otherwise the latest hold for every
    sitting that starts afterwards.
    """

    exam = models.ForeignKey(Exam, models.CASCADE, related_name="allowances")
    enrolment = models.ForeignKey(Enrolment, models.PROTECT, related_name="allowances")
    sitting = models.ForeignKey(Sitting, models.PROTECT, null=True, related_name="+")
    minutes = models.PositiveSmallIntegerField(null=True)
    reason = models.CharField(max_length=200, blank=True)
    given_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    given_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.exam_id}:{self.enrolment_id}"
