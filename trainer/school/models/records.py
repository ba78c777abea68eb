from collections.abc import Iterable
from datetime import date
from enum import StrEnum, auto
from functools import cached_property

from django.conf import settings
from django.db import models
from django.utils import timezone

from tables.houserules.models import RuleVersion
from tables.wording.names import house_name

from .classes import Enrolment, SchoolClass, new_token


class Checklist(models.Model):
    """How a class's table test differs from the stock one: see records.own_checklist.

    It stays when its `entries` are emptied, to show that the class's tests may hold typed words.
    """

    school_class = models.OneToOneField(SchoolClass, models.CASCADE, related_name="checklist")
    entries = models.JSONField()

    def __str__(self) -> str:
        return str(self.school_class)


class SignOff(models.Model):
    """A table test that an assessor watched. It is never edited, only followed by another.

    `checklist` lists each `item` with its `mark`, and its `words` in every language as they were.
    `assessor_account` is set where the assessor recorded the test under their own name.
    """

    # The last in this order stands, so a test that is entered late overrules no later one.
    AS_HELD = ("tested_on", "pk")

    enrolment = models.ForeignKey(Enrolment, models.PROTECT, related_name="sign_offs")
    assessor = models.CharField(max_length=150)
    assessor_account = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    tested_on = models.DateField()
    rule_version = models.ForeignKey(RuleVersion, models.PROTECT, null=True, related_name="+")
    checklist = models.JSONField()
    is_passed = models.BooleanField()
    remarks = models.TextField(blank=True)
    saved_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    saved_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.assessor} {self.tested_on}"


def failing_since(user_ids: Iterable[int]) -> dict[int, date]:
    """Those whose latest table test in any class was failed, with the first fail since a pass."""
    tests = SignOff.objects.filter(enrolment__user__in=user_ids).order_by(*SignOff.AS_HELD)
    since: dict[int, date] = {}
    for user_id, is_passed, day in tests.values_list("enrolment__user", "is_passed", "tested_on"):
        if is_passed:
            since.pop(user_id, None)
        else:
            since.setdefault(user_id, day)
    return since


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
        SUSPENDED = auto()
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
        if self.expires_on < timezone.localdate():
            return self.Status.EXPIRED
        return self.Status.SUSPENDED if self.suspended_since else self.Status.VALID

    @cached_property
    def suspended_since(self) -> date | None:
        """It rests on a pass, so a latest test that was failed is a later one."""
        holder = self.enrolment.user_id
        return failing_since([holder]).get(holder)

    @property
    def rules(self) -> str:
        """The name of those that it was issued on, in the reader's language."""
        return house_name(self.statement.get("rules", ""))

    @property
    def is_recognition(self) -> bool:
        """Whether it rests on training from before Cutcard, and on no table test here."""
        return bool(self.statement.get("is_recognition"))

    @property
    def has_holder(self) -> bool:
        """False once a leaver is anonymised."""
        return bool(self.statement.get("name"))
