"""Moving chips between wallets."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar

from django.db import transaction
from django.dispatch import Signal

from tables.lib.storage import writing

from .models import Entry, Transfer, Wallet, newest_entries

Row = TypeVar("Row", Wallet, Transfer)

BANK = "bank"
# Most moves ask these, and the ORM would take longer to build them than to run them.
_WALLETS = "SELECT * FROM wallets_wallet WHERE key IN ({}) ORDER BY key"
_TRANSFERS = "SELECT id, key FROM wallets_transfer WHERE key IN ({})"

# Sent after the commit, with the `user_ids` whose balances changed and all `wallets` involved.
balances_changed = Signal()


def player_wallet(user_id: int) -> str:
    return f"player:{user_id}"


def table_wallet(table_id: int) -> str:
    return f"table:{table_id}"


def house_wallet(table_id: int) -> str:
    return f"house:{table_id}"


@dataclass(frozen=True)
class Order:
    """A transfer to make. `legs` maps wallet keys to what each gains, and sums to zero."""

    key: str
    kind: Transfer.Kind
    legs: Mapping[str, int]
    round_number: int | None = None
    detail: str = ""
    note: str = ""
    made_by_id: int | None = None


class LedgerError(Exception):
    """An order that no correct caller gives."""


class OverdraftError(Exception):
    """`balance` is what the wallet held before any of the orders, and `needed` what they ask."""

    def __init__(self, wallet: str, balance: int, needed: int) -> None:
        super().__init__(wallet, balance, needed)
        self.balance = balance
        self.needed = needed


def open_wallet(key: str) -> Wallet:
    kind = key.partition(":")[0]
    return Wallet.objects.get_or_create(key=key, defaults={"kind": kind})[0]


def balance_of(user_id: int) -> int:
    if (balance := balances_of([user_id]).get(user_id)) is None:
        raise Wallet.DoesNotExist(f"User {user_id} has no wallet")
    return balance


def balance_before(user_id: int, moment: datetime) -> int:
    wallet_id = Wallet.objects.values_list("pk", flat=True).get(user_id=user_id)
    entries = newest_entries(wallet_id).filter(transfer__made_at__lt=moment)
    return entries.values_list("balance_after", flat=True).first() or 0


def balances_of(user_ids: Iterable[int]) -> dict[int, int]:
    return dict(Wallet.objects.filter(user_id__in=user_ids).values_list("user_id", "balance"))


def legs_of(transfer: Transfer) -> dict[str, int]:
    return {entry.wallet.key: entry.amount for entry in transfer.entries.all()}


def post(orders: Sequence[Order], lock_too: Collection[str] = ()) -> None:
    """Make all of the transfers, in order, or none. One that was made before is skipped.

    A transaction that may post again names those wallets in `lock_too`. It then locks all that it
    needs at once and in one order, so two transactions cannot each wait for the other.
    """
    if not orders:
        return
    database = transaction.get_connection()
    # No savepoint is needed, since every refusal comes before the first write.
    with nullcontext() if database.in_atomic_block else writing():
        keys = {key for order in orders for key in order.legs}
        if database.features.has_select_for_update:
            locked = _with_keys(Wallet, f"{_WALLETS} FOR UPDATE", {*keys, *lock_too})
        else:
            locked = _with_keys(Wallet, _WALLETS, keys)
        wallets = {wallet.key: wallet for wallet in locked}
        for order in orders:
            _check(order, wallets)
        _record(_not_yet_made(orders), wallets)


def _with_keys(model: type[Row], query: str, keys: Collection[str]) -> Iterable[Row]:
    marks = ", ".join(["%s"] * len(keys))
    return model.objects.raw(query.format(marks), list(keys)) if keys else []


def _check(order: Order, wallets: Mapping[str, Wallet]) -> None:
    amounts = list(order.legs.values())
    if not amounts or sum(amounts) != 0 or 0 in amounts:
        raise LedgerError(f"{order.key} does not balance")
    if not order.legs.keys() <= wallets.keys():
        raise LedgerError(f"{order.key} names a wallet that does not exist")
    if sum(wallets[key].kind == Wallet.Kind.PLAYER for key in order.legs) > 1:
        raise LedgerError(f"{order.key} would pass chips between players")


def _not_yet_made(orders: Sequence[Order]) -> list[Order]:
    by_key = {order.key: order for order in orders}
    if len(by_key) < len(orders):
        raise LedgerError("two orders have one key")
    for made in _with_keys(Transfer, _TRANSFERS, by_key):
        if legs_of(made) != by_key.pop(made.key).legs:
            raise LedgerError(f"{made.key} was made before with other amounts")
    return list(by_key.values())


def _record(orders: Sequence[Order], wallets: Mapping[str, Wallet]) -> None:
    before = {key: wallet.balance for key, wallet in wallets.items()}
    transfers, legs = [], []
    for order in orders:
        transfer = Transfer(
            key=order.key,
            kind=order.kind,
            round_number=order.round_number,
            detail=order.detail,
            note=order.note,
            made_by_id=order.made_by_id,
        )
        transfers.append(transfer)
        for key, amount in order.legs.items():
            wallet = wallets[key]
            wallet.balance += amount
            if wallet.balance < 0 and not wallet.may_go_below_zero:
                needed = -sum(min(order.legs.get(key, 0), 0) for order in orders)
                raise OverdraftError(key, before[key], needed)
            legs.append((transfer, wallet.pk, amount, wallet.balance))
    changed = [wallet for key, wallet in wallets.items() if wallet.balance != before[key]]
    with transaction.atomic(savepoint=False):
        Transfer.objects.bulk_create(transfers)
        Entry.objects.bulk_create(
            Entry(transfer_id=made.pk, wallet_id=wallet_id, amount=amount, balance_after=after)
            for made, wallet_id, amount, after in legs
        )
        # They all exist, so this is `bulk_update` without the CASE that it builds for each row.
        Wallet.objects.bulk_create(
            changed, update_conflicts=True, unique_fields=["id"], update_fields=["balance"]
        )
    if user_ids := [wallet.user_id for wallet in changed if wallet.user_id]:
        involved = list({key for order in orders for key in order.legs})
        transaction.on_commit(
            lambda: balances_changed.send(Wallet, user_ids=user_ids, wallets=involved),
            robust=True,
        )
