from django.conf import settings
from django.db import models
from django.utils import timezone

from tables.lib.storage import AppendOnlyModel

from .classes import Enrolment


class FeedToken(models.Model):
    """Only its digest is kept. `request_key` makes a form that is sent twice give one token."""

    name = models.CharField(max_length=80)
    digest = models.CharField(max_length=64, unique=True)
    request_key = models.UUIDField(unique=True)
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True)
    revoked_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    @property
    def is_orphaned(self) -> bool:
        """Its maker saw it, and may no longer read every record."""
        return not (self.made_by.is_active and self.made_by.is_staff)


class FeedEntry(AppendOnlyModel):
    """The place in the records feed of the row `source`, whose table the `event` implies.

    It holds nobody's words: those are read from the source, so they go when it is anonymised.
    `facts` are figures of a source that may be changed or deleted. An assignment is listed
    once for each `target` that it has had and each version of the rules, whose id is `part`.
    """

    event = models.CharField(max_length=30)
    source = models.BigIntegerField()
    part = models.BigIntegerField(default=0)
    target = models.CharField(max_length=60, default="")
    enrolment = models.ForeignKey(Enrolment, models.PROTECT, related_name="+")
    happened_at = models.DateTimeField()
    facts = models.JSONField(default=dict)
    listed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["event", "source", "enrolment", "part", "target"], name="listed_once"
            )
        ]

    def __str__(self) -> str:
        return f"{self.event} {self.source}"
