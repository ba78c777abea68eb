"""Checks of the ledger against itself. Each yields a sentence for every fault."""

from collections.abc import Iterator

from django.db.models import Count, F, Q, Sum
from django.utils.translation import gettext as _

from tables.lib.amounts import display_amount

from .models import Entry, Transfer, Wallet


def unbalanced_transfers() -> Iterator[str]:
    faulty = Transfer.objects.annotate(
        total=Sum("entries__amount", default=0), legs=Count("entries")
    ).filter(~Q(total=0) | Q(legs=0))
    for key, total, legs in faulty.values_list("key", "total", "legs").iterator():
        if legs:
            yield _("Transfer %(key)s does not balance: its entries sum to %(total)s.") % {
                "key": key,
                "total": display_amount(total),
            }
        else:
            yield _("Transfer %(key)s has no entries.") % {"key": key}


def wrong_balances() -> Iterator[str]:
    faulty = Wallet.objects.annotate(total=Sum("entries__amount", default=0)).exclude(
        total=F("balance")
    )
    for key, balance, total in faulty.values_list("key", "balance", "total").iterator():
        yield _("Wallet %(key)s holds %(balance)s, but its entries sum to %(total)s.") % {
            "key": key,
            "balance": display_amount(balance),
            "total": display_amount(total),
        }


def wrong_running_balances() -> Iterator[str]:
    """The balance column of a statement. Only a wallet's first fault is named."""
    entries = Entry.objects.order_by("wallet_id", "id").values_list(
        "wallet__key", "id", "amount", "balance_after"
    )
    wallet, running, reported = "", 0, False
    for key, entry_id, amount, balance_after in entries.iterator():
        if key != wallet:
            wallet, running, reported = key, 0, False
        running += amount
        if running != balance_after and not reported:
            reported = True
            yield _(
                "Entry %(id)s of wallet %(key)s shows a balance of %(shown)s, not %(total)s."
            ) % {
                "id": entry_id,
                "key": key,
                "shown": display_amount(balance_after),
                "total": display_amount(running),
            }
