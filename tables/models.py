from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.houserules.models import RuleSet, RuleVersion

_CLOCK_RANGE = [MinValueValidator(5), MaxValueValidator(600)]


class Table(models.Model):
    """An admin sets the editable fields. Only `live.game.Game` writes the others."""

    name = models.CharField(_("name"), max_length=40)
    rule_set = models.ForeignKey(
        RuleSet, models.PROTECT, related_name="tables", verbose_name=_("rule set")
    )
    is_open = models.BooleanField(
        _("open"), default=True, help_text=_("A table that is closed finishes its round first.")
    )
    bet_seconds = models.PositiveSmallIntegerField(
        _("seconds to bet"),
        default=20,
        validators=_CLOCK_RANGE,
        help_text=_("Counted from the first bet of a round."),
    )
    turn_seconds = models.PositiveSmallIntegerField(
        _("seconds to act"),
        default=30,
        validators=_CLOCK_RANGE,
        help_text=_("A player who runs out of time declines the offer or stands."),
    )

    rules = models.ForeignKey(
        RuleVersion,
        models.PROTECT,
        editable=False,
        related_name="+",
        verbose_name=_("rules in play"),
    )
    # Kept from a change of rules until the next deal, to tell the players what changed.
    former_rules = models.ForeignKey(
        RuleVersion, models.PROTECT, null=True, editable=False, related_name="+"
    )
    shoe = models.ForeignKey("Shoe", models.PROTECT, null=True, editable=False, related_name="+")
    round = models.ForeignKey("Round", models.PROTECT, null=True, editable=False, related_name="+")
    last_round = models.ForeignKey(
        "Round", models.PROTECT, null=True, editable=False, related_name="+"
    )
    # Moves quote this. It goes up when a round ends or the rules change.
    window = models.PositiveBigIntegerField(default=1, editable=False)
    # Screens compare this. It goes up with every change.
    version = models.PositiveBigIntegerField(default=0, editable=False)
    deadline = models.DateTimeField(null=True, editable=False, db_index=True)

    class Meta:
        ordering = ["pk"]
        verbose_name = _("table")
        verbose_name_plural = _("tables")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tables:table", args=[self.pk])


class Seat(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    spot = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "spot"], name="one_player_a_spot")]

    def __str__(self) -> str:
        return f"{self.table_id}:{self.spot}"


class Shoe(models.Model):
    """`seed` is secret while the shoe is in play. `position` is where the next round starts."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="shoes")
    rules = models.ForeignKey(RuleVersion, models.PROTECT, related_name="+")
    seed = models.CharField(max_length=64, editable=False)
    position = models.PositiveSmallIntegerField(default=0)
    shuffled_at = models.DateTimeField()
    retired_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return gettext("Shoe %(number)s") % {"number": self.pk}


class Round(models.Model):
    """A place in a shoe and the inputs, in the form that `format` names. The rest is replayed."""

    class Status(models.TextChoices):
        OPEN = "open", _("In play")
        SETTLED = "settled", _("Settled")
        VOID = "void", _("Void")

    table = models.ForeignKey(Table, models.PROTECT, related_name="rounds", verbose_name=_("table"))
    rules = models.ForeignKey(
        RuleVersion, models.PROTECT, related_name="+", verbose_name=_("rule version")
    )
    shoe = models.ForeignKey(Shoe, models.PROTECT, related_name="rounds")
    position = models.PositiveSmallIntegerField()
    format = models.PositiveSmallIntegerField()
    inputs = models.JSONField(default=list)
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.OPEN)
    started_at = models.DateTimeField(_("started"))
    ended_at = models.DateTimeField(_("ended"), null=True)

    class Meta:
        verbose_name = _("round")
        verbose_name_plural = _("rounds")

    def __str__(self) -> str:
        return gettext("Round %(number)s") % {"number": self.pk}
