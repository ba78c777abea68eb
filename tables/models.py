from typing import Any, Self

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from tables.blackjack.house.house_rules import CLOCK_SECONDS
from tables.blackjack.moves import Bet
from tables.blackjack.rules import SPOTS
from tables.blackjack.shuffle import seed_hash
from tables.houserules.models import RuleSet, RuleVersion
from tables.wording.names import house_name

_CLOCK_RANGE = [MinValueValidator(CLOCK_SECONDS.least), MaxValueValidator(CLOCK_SECONDS.most)]
DEALER_SECONDS = 60


class TableQuerySet(models.QuerySet["Table"]):
    def public(self) -> Self:
        return self.filter(host=None)

    def joined_by(self, user_id: int) -> Self:
        """The public tables, and the private ones that this user opened or was invited to."""
        invited = Table.guests.through.objects.filter(user_id=user_id).values("table_id")
        return self.filter(models.Q(host=None) | models.Q(pk__in=invited))

    def visible_to(self, user: Any) -> Self:
        return self if user.has_perm("tables.view_table") else self.joined_by(user.pk)


class Table(models.Model):
    """An admin sets the editable fields. Only `tables.live` writes the others."""

    name = models.CharField(_("name"), max_length=40)
    rule_set = models.ForeignKey(
        RuleSet, models.PROTECT, related_name="tables", verbose_name=_("rule set")
    )
    is_open = models.BooleanField(
        _("open"), default=True, help_text=_("A table that is closed finishes its round first.")
    )
    bet_seconds = models.PositiveSmallIntegerField(
        _("seconds to bet"),
        null=True,
        blank=True,
        validators=_CLOCK_RANGE,
        help_text=_("Leave empty to follow the house rules."),
    )
    turn_seconds = models.PositiveSmallIntegerField(
        _("seconds to act"),
        null=True,
        blank=True,
        validators=_CLOCK_RANGE,
        help_text=_("Leave empty to follow the house rules."),
    )
    allows_coach = models.BooleanField(
        _("coach allowed"),
        default=True,
        help_text=_("Players may ask to see the best play and what each action is worth."),
    )

    # A table with a host is private: it is seen by those who followed its invitation.
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        editable=False,
        related_name="+",
        verbose_name=_("host"),
    )
    invitation = models.CharField(max_length=32, blank=True, editable=False, db_index=True)
    guests = models.ManyToManyField(settings.AUTH_USER_MODEL, editable=False, related_name="+")

    # A person who makes the dealer's steps, and who has the shoe next. With none it is automatic.
    dealer = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, editable=False, related_name="+"
    )
    next_dealer = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, editable=False, related_name="+"
    )
    # How long that person may leave bets waiting.
    dealer_seconds = models.PositiveSmallIntegerField(default=DEALER_SECONDS, editable=False)
    # From when the automatic dealer takes a round out of a person's hands, until the next round.
    is_taken_over = models.BooleanField(default=False, editable=False)
    # From a change of dealer at a house that burns for one, until the next round starts.
    is_relief_due = models.BooleanField(default=False, db_default=False, editable=False)

    rules = models.ForeignKey(
        RuleVersion,
        models.PROTECT,
        editable=False,
        related_name="+",
        verbose_name=_("rules in play"),
    )
    # As `rules` has it, so that the lobby's polls need read no rules.
    spot_count = models.PositiveSmallIntegerField(
        default=len(SPOTS), db_default=len(SPOTS), editable=False
    )
    # The version that a class keeps. With none, the table follows its rule set.
    kept_rules = models.ForeignKey(
        RuleVersion, models.PROTECT, null=True, editable=False, related_name="+"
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
    # When the slowest screen has shown the last round. The betting clock starts no sooner.
    shown_at = models.DateTimeField(default=timezone.now, editable=False)
    # Why the table took a spot from somebody, by user id, until they have been told.
    unseated = models.JSONField(default=dict, editable=False)
    # For whom the clock last decided, in the form that `live.timed_out` keeps.
    timed_out = models.JSONField(default=list, db_default=[], editable=False)
    # Closed by `live.breakdown`, with its stakes returned, and not opened since.
    is_out_of_play = models.BooleanField(default=False, db_default=False, editable=False)

    objects = TableQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name = _("table")
        verbose_name_plural = _("tables")

    def __str__(self) -> str:
        return house_name(self.name)

    def get_absolute_url(self) -> str:
        return reverse("tables:table", args=[self.pk])

    @property
    def next_rules(self) -> RuleVersion:
        """Those that its next round is to be dealt under."""
        return self.kept_rules or self.rule_set.current


class Seat(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    spot = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    is_resting = models.BooleanField(default=False)
    rounds_missed = models.PositiveSmallIntegerField(default=0)
    taken_at = models.DateTimeField()
    used_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "spot"], name="one_player_a_spot")]

    def __str__(self) -> str:
        return f"{self.table_id}:{self.spot}"


class Backer(models.Model):
    """A place behind a spot. `number` is the bettor that its user is in a round."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="backers")
    spot = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # The `amount` and `side_bets` of a bet that goes down when the owner's does.
    waiting = models.JSONField(null=True)
    # How often they have placed or taken back such a bet, which no round's inputs count.
    turn = models.PositiveIntegerField(default=0)
    rounds_missed = models.PositiveSmallIntegerField(default=0)
    taken_at = models.DateTimeField()
    used_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "spot", "number"], name="one_backer_a_place"),
            models.UniqueConstraint(fields=["table", "spot", "user"], name="one_place_a_backer"),
        ]

    def __str__(self) -> str:
        return f"{self.table_id}:{self.spot}:{self.number}"

    @property
    def waiting_bet(self) -> Bet | None:
        if not self.waiting:
            return None
        return Bet(self.spot, self.waiting["amount"], self.waiting["side_bets"], self.number)


class Shoe(models.Model):
    """`seed` is secret while the shoe is in play. `position` is where the next round starts."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="shoes")
    rules = models.ForeignKey(RuleVersion, models.PROTECT, related_name="+")
    seed = models.CharField(max_length=64, editable=False)
    # Published from the moment of the shuffle.
    seed_hash = models.CharField(max_length=64, editable=False)
    position = models.PositiveSmallIntegerField(default=0)
    shuffled_at = models.DateTimeField()
    retired_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return gettext("Shoe %(number)s") % {"number": self.pk}

    def checked_seed(self) -> bytes:
        """A damaged seed would still deal, but not the cards that were promised."""
        seed = bytes.fromhex(self.seed)
        if seed_hash(seed) != self.seed_hash:
            raise ValueError(f"the seed of shoe {self.pk} does not give its published hash")
        return seed


class Round(models.Model):
    """A place in a shoe and the inputs, in the form that `format` names. The rest is replayed.

    `has_new_dealer` marks the first round after a change of dealer at a house that burns for one.
    It starts from `Shoe.for_a_new_dealer`: the card at `position` is burned before any is dealt,
    unless the burn of a fresh shoe is due anyway. Any further cards follow as usual.
    """

    class Status(models.TextChoices):
        OPEN = "open", pgettext_lazy("a round", "In play")
        SETTLED = "settled", _("Settled")
        VOID = "void", _("Void")
        BROKEN = "broken", pgettext_lazy("a round", "Interrupted")

    table = models.ForeignKey(Table, models.PROTECT, related_name="rounds", verbose_name=_("table"))
    rules = models.ForeignKey(
        RuleVersion, models.PROTECT, related_name="+", verbose_name=_("rule version")
    )
    shoe = models.ForeignKey(Shoe, models.PROTECT, related_name="rounds")
    position = models.PositiveSmallIntegerField()
    has_new_dealer = models.BooleanField(default=False, db_default=False)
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


class RoundResult(models.Model):
    """One player's part in a finished round, and their balance as it ended."""

    round = models.ForeignKey(Round, models.PROTECT, related_name="results")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False
    )
    staked = models.BigIntegerField()
    net = models.BigIntegerField()
    balance = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "user"], name="one_result_each")]
        indexes = [models.Index(fields=["user", "id"], name="history_order")]

    def __str__(self) -> str:
        return f"{self.round_id}:{self.user_id}"


class Breakdown(models.Model):
    """A table was taken out of play. `round` is the one that this interrupted, if any."""

    class Cause(models.TextChoices):
        RULES = "rules", _("A rule version could not be read.")
        SEED = "seed", _("A shoe’s seed was damaged.")
        ROUND = "round", _("The round in play could not be replayed.")
        LAST_ROUND = "last_round", _("The last finished round could not be replayed.")
        LEDGER = "ledger", _("The ledger refused the next step.")
        STEP = "step", _("The dealer’s next step failed.")

    table = models.ForeignKey(
        Table, models.PROTECT, related_name="breakdowns", verbose_name=_("table")
    )
    round = models.OneToOneField(Round, models.PROTECT, null=True, verbose_name=_("round"))
    happened_at = models.DateTimeField(_("time"))
    cause = models.CharField(_("cause"), max_length=10, choices=Cause)
    error = models.TextField(_("error"))
    returned = models.BigIntegerField(_("chips returned"))
    # User ids by spot, since the transfer for an owner's lost stake names a spot and no player.
    owners = models.JSONField(default=dict)
    # Finished rounds that these keep from being replayed are audited from the ledger alone.
    damaged_rules = models.ForeignKey(RuleVersion, models.SET_NULL, null=True, related_name="+")
    damaged_shoe = models.ForeignKey(Shoe, models.SET_NULL, null=True, related_name="+")
    damaged_round = models.ForeignKey(Round, models.PROTECT, null=True, related_name="+")
    is_dismissed = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("breakdown")
        verbose_name_plural = _("breakdowns")

    def __str__(self) -> str:
        return gettext("Breakdown %(number)s") % {"number": self.pk}


class Pulse(models.Model):
    """One row, kept fresh while a deadline runs. A gap in it is time when the casino was down."""

    beat_at = models.DateTimeField()
    resumed_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.beat_at.isoformat()
