from django.db import models
from django.utils import timezone

from .classes import SchoolClass


class Assignment(models.Model):
    """A `skill` to a `level`, or with no skill, so many `shifts` in the dealer's seat."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="assignments")
    skill = models.CharField(max_length=40, blank=True)
    level = models.PositiveSmallIntegerField(null=True)
    shifts = models.PositiveSmallIntegerField(null=True)
    mode = models.CharField(max_length=10, blank=True)
    options = models.JSONField(null=True)
    percent = models.PositiveSmallIntegerField()
    milliseconds = models.PositiveIntegerField(null=True)
    due = models.DateField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["due", "pk"]

    def __str__(self) -> str:
        return f"{self.skill or self.mode} {self.due}"
