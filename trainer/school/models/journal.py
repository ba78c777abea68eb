from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from tables.lib.storage import AppendOnlyModel


def actions() -> list[tuple[str, StrOrPromise]]:
    """As a function, so that a new kind of entry needs no migration."""
    return list(JournalEntry.Action.choices)


class JournalEntry(AppendOnlyModel):
    """Who did what to whose account or record. With no `actor`, it was done by a command.

    With no `subject`, it was done to a class or to what is taught.
    """

    class Action(models.TextChoices):
        TARGETS = "targets", pgettext_lazy("in the log", "Targets changed")
        QUESTION_SAVED = "question_saved", pgettext_lazy("in the log", "Question saved")
        QUESTION_DELETED = "question_deleted", pgettext_lazy("in the log", "Question deleted")
        QUESTIONS_IMPORTED = "questions_imported", pgettext_lazy("in the log", "Questions imported")
        LESSON_SAVED = "lesson_saved", pgettext_lazy("in the log", "Lesson saved")
        LESSON_DELETED = "lesson_deleted", pgettext_lazy("in the log", "Lesson deleted")
        EXERCISE_SAVED = "exercise_saved", pgettext_lazy("in the log", "Exercise saved")
        EXERCISE_DELETED = "exercise_deleted", pgettext_lazy("in the log", "Exercise deleted")
        MATERIAL_COPIED = "material_copied", pgettext_lazy("in the log", "Material copied")
        PLAN_SAVED = "plan_saved", pgettext_lazy("in the log", "Plan saved")
        PLAN_DELETED = "plan_deleted", pgettext_lazy("in the log", "Plan deleted")
        PLAN_USED = "plan_used", pgettext_lazy("in the log", "Class started from a plan")
        ROLE = "role", pgettext_lazy("in the log", "Role changed")
        ADMIN_LEFT = "admin_left", pgettext_lazy("in the log", "No longer an admin")
        REOPENED = "reopened", pgettext_lazy("in the log", "Class reopened")
        INSTRUCTOR_ADDED = "instructor_added", pgettext_lazy("in the log", "Added as an instructor")
        ASSESSOR_ADDED = "assessor_added", pgettext_lazy("in the log", "Added as an assessor")
        LEFT_TEAM = "left_team", pgettext_lazy("in the log", "Removed from the team")
        HANDOVER = "handover", pgettext_lazy("in the log", "Made lead instructor")
        CHECKLIST = "checklist", pgettext_lazy("in the log", "Checklist changed")
        ADOPTED = "adopted", pgettext_lazy("in the log", "Rules adopted")
        ADOPTION_SCHEDULED = "adoption_scheduled", pgettext_lazy("in the log", "Adoption scheduled")
        ADOPTION_CANCELLED = "adoption_cancelled", pgettext_lazy("in the log", "Adoption cancelled")
        SIGN_OFF = "sign_off", pgettext_lazy("in the log", "Table test recorded")
        CERTIFICATE = "certificate", pgettext_lazy("in the log", "Certificate issued")
        REVOCATION = "revocation", pgettext_lazy("in the log", "Certificate revoked")
        SUSPENSION = "suspension", pgettext_lazy("in the log", "Certificate suspended")
        REINSTATEMENT = "reinstatement", pgettext_lazy("in the log", "Certificate valid again")
        ENROLLED = "enrolled", pgettext_lazy("in the log", "Added to a class")
        RECERT_STARTED = "recert_started", pgettext_lazy("in the log", "Recertification started")
        RECERT_CANCELLED = (
            "recert_cancelled",
            pgettext_lazy("in the log", "Recertification cancelled"),
        )
        RECERTIFIED = "recertified", pgettext_lazy("in the log", "Recertification finished")
        EXTRA_TIME = "extra_time", pgettext_lazy("in the log", "Extra time given")
        EXTRA_ATTEMPT = "extra_attempt", pgettext_lazy("in the log", "Another attempt given")
        RESET = "reset", pgettext_lazy("in the log", "Password reset")
        SHEET = "sheet", pgettext_lazy("in the log", "Activation sheet shown")
        ACTIVATION = "activation", pgettext_lazy("in the log", "Password set with a link")
        SLIP_ENDED = "slip_ended", pgettext_lazy("in the log", "Password from a slip ended")
        COMPANY_LINKED = "company_linked", pgettext_lazy("in the log", "Company account linked")
        COMPANY_UNLINKED = (
            "company_unlinked",
            pgettext_lazy("in the log", "Company account unlinked"),
        )
        COMPANY_ALLOWED = "company_allowed", pgettext_lazy("in the log", "Company sign-in allowed")
        FEED_TOKEN_MADE = "feed_token_made", pgettext_lazy("in the log", "Feed token made")
        FEED_TOKEN_REVOKED = "feed_token_revoked", pgettext_lazy("in the log", "Feed token revoked")
        ANONYMISATION = "anonymisation", pgettext_lazy("in the log", "Account anonymised")

    made_at = models.DateTimeField(_("time"), default=timezone.now)
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    action = models.CharField(pgettext_lazy("in the log", "event"), max_length=20, choices=actions)
    subject = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    details = models.JSONField(default=dict)

    class Meta:
        verbose_name = pgettext_lazy("in the log", "log entry")
        verbose_name_plural = pgettext_lazy("in the log", "log")

    def __str__(self) -> str:
        return self.get_action_display()
