from enum import StrEnum, auto

from django.conf import settings
from django.db import models
from django.utils import timezone

from tables.houserules.models import RuleVersion

from .classes import Enrolment, new_token


class SignOff(models.Model):
    """A table test that an assessor watched. It is never edited, only followed by another.

    `checklist` lists each `item` with its `mark`, and its `words` in every language as they were.
    """

    enrolment = models.ForeignKey(Enrolment, models.PROTECT, related_name="sign_offs")
    assessor = models.CharField(max_length=150)
    tested_on = models.DateField()
    rule_version = models.ForeignKey(RuleVersion, models.PROTECT, null=True, related_name="+")
    checklist = models.JSONField()
    is_passed = models.BooleanField()
    remarks = models.TextField(blank=True)
    saved_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    saved_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.assessor} {self.tested_on}"


class ClassroomHours(models.Model):
    enrolment = models.ForeignKey(Enrolment, models.PROTECT, related_name="classroom_hours")
    held_on = models.DateField()
    minutes = models.PositiveSmallIntegerField()
    topic = models.CharField(max_length=120, blank=True)
    saved_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    saved_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.held_on} {self.topic}"


class Certificate(models.Model):
    """`statement` is what it says, as it stood when it was issued."""

    class Status(StrEnum):
        VALID = auto()
        EXPIRED = auto()
        REVOKED = auto()

    enrolment = models.ForeignKey(Enrolment, models.PROTECT, related_name="certificates")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    statement = models.JSONField()
    issued_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    issued_at = models.DateTimeField(default=timezone.now)
    expires_on = models.DateField()
    revoked_at = models.DateTimeField(null=True)
    revoked_because = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return f"{self.enrolment_id} {self.expires_on}"

    @property
    def status(self) -> Status:
        """It is valid to the end of the day on which it expires."""
        if self.revoked_at:
            return self.Status.REVOKED
        return self.Status.EXPIRED if self.expires_on < timezone.localdate() else self.Status.VALID

    @property
    def has_holder(self) -> bool:
        """False once a leaver is anonymised."""
        return bool(self.statement.get("name"))
