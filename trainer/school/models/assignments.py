from datetime import date, datetime, time

from django.conf import settings
from django.db import models
from django.utils import timezone

from tables.houserules.models import RuleVersion

from .classes import SchoolClass


def set_for(user_id: int) -> models.Q:
    """For a filter on assignments: those for everyone, and those for them among others."""
    chosen = Assignment.assignees.through.objects.filter(user=user_id)
    return models.Q(is_for_all=True) | models.Q(pk__in=chosen.values("assignment"))


class Assignment(models.Model):
    """A `skill` to a `level`, or with no skill, so many `shifts` in the dealer's seat.

    `money_percent` is the share of the stakes that a shift must settle rightly. Trainees see it
    from `opens_on`. Unless it `is_for_all`, it is only for its `assignees`. One with `opens_on`
    `is_judged` once those who had met it by earlier practice have their completions.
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
    is_judged = models.BooleanField(default=False)
    due = models.DateField()
    is_for_all = models.BooleanField(default=True)
    assignees = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["due", "pk"]

    def __str__(self) -> str:
        return f"{self.skill or self.mode} {self.due}"

    def is_open_on(self, day: date) -> bool:
        return self.opens_on is None or self.opens_on <= day

    @property
    def has_opened(self) -> bool:
        """Nothing opens in a class that is archived."""
        if self.opens_on is None:
            return True
        return self.is_open_on(timezone.localdate(self.school_class.archived_at))

    @property
    def is_past_due(self) -> bool:
        return self.due < timezone.localdate() and not self.school_class.is_archived

    @property
    def counts_from(self) -> datetime:
        """Shifts that ended earlier do not count."""
        if self.opens_on is None:
            return self.created_at
        return max(self.created_at, timezone.make_aware(datetime.combine(self.opens_on, time())))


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
