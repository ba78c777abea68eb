"""A double-entry ledger in whole hundredths of a chip. Only `ledger.post` writes to it."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tables.lib.storage import AppendOnlyModel


class Wallet(models.Model):
    class Kind(models.TextChoices):
        PLAYER = "player", _("Player")
        TABLE = "table", _("Stakes on a table")
        HOUSE = "house", _("House’s win at a table")
        BANK = "bank", _("Bank")

    key = models.CharField(_("key"), max_length=40, unique=True)
    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, verbose_name=_("user")
    )
    balance = models.BigIntegerField(_("balance"), default=0)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(balance__gte=0) | models.Q(kind__in=["house", "bank"]),
                name="no_overdraft",
            )
        ]
        verbose_name = _("wallet")
        verbose_name_plural = _("wallets")

    def __str__(self) -> str:
        return self.key

    @property
    def may_go_below_zero(self) -> bool:
        return self.kind in {self.Kind.HOUSE, self.Kind.BANK}


class Transfer(AppendOnlyModel):
    """`detail` is a code that the game puts into words; `note` is a reason or a table's name."""

    class Kind(models.TextChoices):
        GRANT = "grant", _("Opening grant")
        REFILL = "refill", _("Free refill")
        ADJUSTMENT = "adjustment", _("Adjustment")
        STAKE = "stake", _("Stake")
        WITHDRAWAL = "withdrawal", _("Stake taken back")
        SETTLEMENT = "settlement", _("Settlement")

    key = models.CharField(_("key"), max_length=80, unique=True)
    kind = models.CharField(_("kind"), max_length=12, choices=Kind)
    round_number = models.BigIntegerField(_("round"), null=True, db_index=True)
    detail = models.CharField(_("detail"), max_length=40, blank=True)
    note = models.CharField(_("note"), max_length=200, blank=True)
    made_at = models.DateTimeField(_("time"), default=timezone.now)
    made_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="+",
        verbose_name=_("made by"),
    )

    class Meta:
        verbose_name = _("transfer")
        verbose_name_plural = _("transfers")

    def __str__(self) -> str:
        return self.key


class Entry(AppendOnlyModel):
    transfer = models.ForeignKey(
        Transfer, models.PROTECT, related_name="entries", verbose_name=_("transfer")
    )
    wallet = models.ForeignKey(
        Wallet, models.PROTECT, related_name="entries", db_index=False, verbose_name=_("wallet")
    )
    amount = models.BigIntegerField(_("amount"))
    balance_after = models.BigIntegerField(_("balance"))

    class Meta:
        indexes = [models.Index(fields=["wallet", "id"], name="statement_order")]
        verbose_name = _("entry")
        verbose_name_plural = _("entries")

    def __str__(self) -> str:
        return f"{self.transfer} {self.wallet}"


def newest_entries(wallet_id: int) -> models.QuerySet[Entry]:
    """Newest first, and always read by way of `statement_order`.

    Asked for one wallet, PostgreSQL may walk back through the whole ledger to find its entries.
    Asked for two in order, of which 0 does not exist, it cannot.
    """
    return Entry.objects.filter(wallet_id__in=[wallet_id, 0]).order_by("-wallet_id", "-id")
