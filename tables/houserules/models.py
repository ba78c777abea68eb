import json
from functools import cached_property, lru_cache
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.dispatch import Signal
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.blackjack.house.house_rules import House
from tables.lib.storage import AppendOnlyModel
from tables.wording.names import house_name

from .presets import true_note

# Sent with `user_id` and `to_change`, since this package knows no class. A receiver returns a Q of
# the rule sets that this instructor may teach from, or may also change.
finding_copies = Signal()


class RuleSetQuerySet(models.QuerySet["RuleSet"]):
    def offered(self) -> Self:
        """Those that a new table, drill or guide may choose."""
        return self.filter(is_retired=False, owner=None)

    def offered_to(self, user: Any) -> Self:
        """With the user's own copies."""
        own = RuleSet.objects.copies_of(user, to_change=True)
        return self.filter(models.Q(owner=None) | models.Q(pk__in=own), is_retired=False)

    def copies_of(self, user: Any, *, to_change: bool = False) -> Self:
        """Those of the classes that they teach."""
        if not getattr(user, "can_teach", False):
            return self.none()
        [(_receiver, theirs)] = finding_copies.send(RuleSet, user_id=user.pk, to_change=to_change)
        return self.filter(theirs, owner__isnull=False)

    def readable(self) -> Self:
        """It reads each one's newest version at once, so call it for each request."""
        damaged = (each for each in self.select_related("newest") if not each.current.is_readable)
        return self.exclude(pk__in=[each.pk for each in damaged])


class RuleSet(models.Model):
    """A name for a line of versions. `newest` is empty only while the first is being saved."""

    name = models.CharField(_("name"), max_length=60, unique=True)
    newest = models.OneToOneField(
        "RuleVersion", on_delete=models.PROTECT, null=True, editable=False, related_name="+"
    )
    is_retired = models.BooleanField(_("retired"), default=False, editable=False)
    # Who made it, if it is a class's own copy. That is not offered to the public: see `copies_of`.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, editable=False, related_name="+"
    )

    objects = RuleSetQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name = _("rule set")
        verbose_name_plural = _("rule sets")

    def __str__(self) -> str:
        return house_name(self.name)

    @property
    def current(self) -> "RuleVersion":
        assert self.newest is not None
        return self.newest

    def is_open_to(self, user: Any) -> bool:
        """Whether it is public, or they are an admin or teach a class on it."""
        if self.owner_id is None or user.is_staff:
            return True
        return RuleSet.objects.copies_of(user).filter(pk=self.pk).exists()

    def may_be_edited_by(self, user: Any) -> bool:
        own = RuleSet.objects.copies_of(user, to_change=True)
        return bool(user.is_staff) or own.filter(pk=self.pk).exists()

    @property
    def last_readable(self) -> "RuleVersion | None":
        """The newest version, unless that is damaged. An edit is measured against this."""
        if self.current.is_readable:
            return self.current
        return next((each for each in self.versions.order_by("-number") if each.is_readable), None)

    @property
    def public_tables(self) -> list[models.Model]:
        return list(self.tables.filter(host=None))

    @property
    def private_table_count(self) -> int:
        return self.tables.exclude(host=None).count()


@lru_cache(maxsize=256)
def _house_from(document: str) -> House:
    """Every move reads its rules, and checking them costs more than the move."""
    return House.from_mapping(json.loads(document))


class UnreadableRulesError(Exception):
    def __init__(self, version: "RuleVersion", cause: Exception) -> None:
        super().__init__(f"rule version {version.pk} cannot be read: {cause}")
        self.version = version


class RuleVersion(AppendOnlyModel):
    """Rules as they were saved once. Shoes, rounds and drill attempts point at theirs."""

    rule_set = models.ForeignKey(RuleSet, on_delete=models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField(_("version"))
    document = models.JSONField()
    note = models.TextField(_("note"), blank=True, default="")
    saved_at = models.DateTimeField(_("saved"), default=timezone.now)
    saved_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.PROTECT, null=True, related_name="+"
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["rule_set", "number"], name="one_version_per_number")
        ]
        verbose_name = _("rule version")
        verbose_name_plural = _("rule versions")

    def __str__(self) -> str:
        return gettext("%(name)s, version %(number)s") % {
            "name": self.rule_set,
            "number": self.number,
        }

    @cached_property
    def house(self) -> House:
        return self._read()

    def _read(self) -> House:
        document = self.document
        try:
            return _house_from(json.dumps(document))
        except MemoryError:
            raise
        except Exception as error:
            raise UnreadableRulesError(self, error) from error

    @property
    def is_readable(self) -> bool:
        try:
            self._read()
        except UnreadableRulesError:
            return False
        return True

    @property
    def true_note(self) -> str:
        """A version never changes, and one may have been saved with a note that did not fit it."""
        return true_note(self.note, self.house) if self.note and self.is_readable else self.note

    def holds(self, house: House, note: str) -> bool:
        return self.is_readable and (self.house, self.true_note) == (house, note)


class VersionAnalysis(models.Model):
    """A version's odds, worked out once. A row that is deleted is only worked out again."""

    version = models.OneToOneField(RuleVersion, models.CASCADE, related_name="analysis")
    results = models.JSONField()
    strategy = models.BinaryField()

    def __str__(self) -> str:
        return str(self.version)


class Draft(models.Model):
    """The editor's form as it was typed, finished or not. Only the editor reads it."""

    rule_set = models.ForeignKey(RuleSet, models.CASCADE, null=True, related_name="drafts")
    # Comes with the form, so that keeping the same form again replaces its draft.
    key = models.CharField(max_length=32)
    typed = models.JSONField()
    saved_at = models.DateTimeField(_("saved"), auto_now=True)
    saved_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["-saved_at"]
        constraints = [
            models.UniqueConstraint(fields=["saved_by", "key"], name="one_draft_per_form")
        ]

    def __str__(self) -> str:
        return str(self.typed.get("name", "").strip() or self.rule_set or gettext("Unnamed"))

    def get_absolute_url(self) -> str:
        if self.rule_set_id is None:
            return f"{reverse('houserules:create')}?draft={self.pk}"
        return f"{reverse('houserules:edit', args=[self.rule_set_id])}?draft={self.pk}"
