from datetime import date, datetime

from django.conf import settings
from django.db import models
from django.utils import timezone

from .classes import Enrolment
from .exams import Exam
from .records import Certificate


class RecertificationQuerySet(models.QuerySet["Recertification"]):
    def standing(self) -> "RecertificationQuerySet":
        """Those that were not cancelled, oldest first."""
        return self.filter(cancelled_at=None).order_by("pk")

    def unfinished(self) -> "RecertificationQuerySet":
        return self.filter(cancelled_at=None, finished_at=None)

    def under_way(self) -> "RecertificationQuerySet":
        """One rests while its dealer is out of the class, or the class is archived."""
        return self.unfinished().filter(
            enrolment__left_at=None, enrolment__school_class__is_archived=False
        )


class Recertification(models.Model):
    """An exam and a table test to pass again. Nothing from before `started_at` counts.

    It is finished by issuing its `certificate`.
    """

    enrolment = models.ForeignKey(Enrolment, models.PROTECT, related_name="recertifications")
    exam = models.ForeignKey(Exam, models.PROTECT, related_name="recertifications")
    due = models.DateField()
    started_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)
    certificate = models.OneToOneField(
        Certificate, models.PROTECT, null=True, related_name="recertification"
    )
    cancelled_at = models.DateTimeField(null=True)

    objects = RecertificationQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["enrolment"],
                condition=models.Q(finished_at=None, cancelled_at=None),
                name="one_unfinished_recertification",
            )
        ]

    def __str__(self) -> str:
        return f"{self.enrolment_id} {self.due}"

    @property
    def is_unfinished(self) -> bool:
        return not (self.finished_at or self.cancelled_at)

    @property
    def is_overdue(self) -> bool:
        return self.is_unfinished and self.due < timezone.localdate()

    def counts_test(self, tested_on: date, saved_at: datetime) -> bool:
        """Whether a table test is neither dated nor saved before the start."""
        return saved_at >= self.started_at and tested_on >= timezone.localdate(self.started_at)


class Reminder(models.Model):
    """A mail about one `topic`, such as "expiry 12", to its dealer or in a manager's digest.

    Until it is sent, it is left to the process that took it up. Any may try again at `retry_at`.
    """

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    topic = models.CharField(max_length=60)
    is_in_digest = models.BooleanField()
    retry_at = models.DateTimeField()
    sent_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["topic", "user", "is_in_digest"], name="reminded_once")
        ]

    def __str__(self) -> str:
        return self.topic
