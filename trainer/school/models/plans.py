from django.db import models
from django.utils import timezone

from .classes import SchoolClass

FORMAT = 1


class Plan(models.Model):
    """What a class had when it was saved, as `plans.content` stores it. It names no person.

    It belongs to the team of its `source`. Other instructors may use one that `is_shared`.
    """

    name = models.CharField(max_length=80)
    source = models.ForeignKey(SchoolClass, models.PROTECT, related_name="plans")
    is_shared = models.BooleanField(default=False)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    content = models.JSONField()
    # A picture is kept for as long as a row refers to it.
    pictures = models.ManyToManyField("trainer.Picture", related_name="plans")
    saved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name
