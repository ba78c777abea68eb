from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.houserules.models import RuleSet, RuleVersion

from .drills.skill import Question

FORMAT = 1


class Attempt(models.Model):
    """A question put to a trainee. It is open until it is answered, and then never changes."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="attempts", verbose_name=_("user")
    )
    # The version implies it, but the constraint and the index need a column.
    rule_set = models.ForeignKey(RuleSet, models.PROTECT, related_name="+")
    rule_version = models.ForeignKey(
        RuleVersion, models.PROTECT, related_name="+", verbose_name=_("rule version")
    )
    skill = models.CharField(_("skill"), max_length=40)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    kind = models.CharField(_("kind of question"), max_length=40)
    given = models.JSONField(_("question"))
    key = models.JSONField(_("right answer"))
    explanation = models.JSONField(_("explanation"))
    asked_at = models.DateTimeField(_("asked"), default=timezone.now)

    answer = models.JSONField(_("answer"), null=True)
    is_right = models.BooleanField(_("answered correctly"), null=True)
    mistake = models.JSONField(_("mistake"), null=True)
    answered_at = models.DateTimeField(_("answered"), null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user", "rule_set", "skill"],
                condition=Q(answered_at__isnull=True),
                name="one_open_question",
            ),
            models.CheckConstraint(
                condition=Q(answered_at__isnull=True, answer__isnull=True, is_right__isnull=True)
                | Q(answered_at__isnull=False, answer__isnull=False, is_right__isnull=False),
                name="graded_when_answered",
            ),
        ]
        indexes = [models.Index(fields=["user", "rule_set", "skill", "id"], name="latest_attempts")]
        verbose_name = _("drill attempt")
        verbose_name_plural = _("drill attempts")

    def __str__(self) -> str:
        return gettext("Attempt %(number)s") % {"number": self.pk}

    @property
    def question(self) -> Question:
        return Question(self.kind, self.given, self.key, self.explanation)

    @property
    def is_open(self) -> bool:
        return self.answered_at is None
