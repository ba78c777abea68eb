from django.conf import settings
from django.db import models
from django.utils import timezone

from tables.houserules.models import RuleVersion

from .classes import SchoolClass


class Assignment(models.Model):
    """A `skill` to a `level`, or with no skill, so many `shifts` in the dealer's seat.

    `money_percent` is the share of the stakes that a shift must settle rightly. Trainees see it
    from `opens_on`. Unless it `is_for_all`, it is only for its `assignees`.
    """

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="assignments")
    skill = models.CharField(max_length=40, blank=True)
    level = models.PositiveSmallIntegerField(null=True)
    shifts = models.PositiveSmallIntegerField(null=True)
    mode = models.CharField(max_length=10, blank=True)
    options = models.JSONField(null=True)
    percent = models.PositiveSmallIntegerField()
    money_percent = models.PositiveSmallIntegerField(null=True)
    milliseconds = models.PositiveIntegerField(null=True)
    opens_on = models.DateField(null=True)
    due = models.DateField()
    is_for_all = models.BooleanField(default=True)
    assignees = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["due", "pk"]

    def __str__(self) -> str:
        return f"{self.skill or self.mode} {self.due}"


class Completion(models.Model):
    """A skill's target was met. It stays met, though the latest answers may later fall short.

    It counts while the class's rules give the skill the keys that `rule_version` gave it.
    """

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="completions")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    rule_version = models.ForeignKey(RuleVersion, models.CASCADE, related_name="+")
    met_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "user", "rule_version"], name="met_once")
        ]

    def __str__(self) -> str:
        return str(self.assignment)
