from django.conf import settings
from django.db import models
from django.utils import timezone

from .classes import Enrolment, new_token


class SignOff(models.Model):
    """A table test that an assessor watched. `checklist` keeps each item as it was worded then."""

    enrolment = models.ForeignKey(Enrolment, models.PROTECT, related_name="sign_offs")
    assessor = models.CharField(max_length=150)
    tested_on = models.DateField()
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
