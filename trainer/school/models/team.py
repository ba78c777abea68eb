from django.conf import settings
from django.db import models
from django.utils import timezone

from .classes import SchoolClass


class Handover(models.Model):
    """`former` led the class until `made_at`."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="handovers")
    former = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.school_class_id}:{self.former_id}"


class SlipHolder(models.Model):
    """A teacher who may know the user's password, or own their address: see `slip_holders`."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    holder = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "holder"], name="holds_once")]

    def __str__(self) -> str:
        return f"{self.user_id}:{self.holder_id}"
