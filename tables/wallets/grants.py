"""The only ways that chips enter or leave play: from the bank, and back to it."""

from typing import Any

from tables.storage import writing

from .ledger import BANK, Order, open_wallet, player_wallet, post
from .models import Transfer

OPENING_GRANT = 1_000_00


def open_wallet_for_new_user(instance: Any, created: bool, raw: bool, **kwargs: Any) -> None:
    # A raw save is a row being loaded from a dump, which brings its own wallet.
    if created and not raw:
        with writing():
            open_wallet(BANK)
            open_wallet(player_wallet(instance.pk), instance.pk)
            _from_bank(f"grant:{instance.pk}", Transfer.Kind.GRANT, instance.pk, OPENING_GRANT)


def refill(user_id: int, amount: int, key: str) -> None:
    _from_bank(f"refill:{user_id}:{key}", Transfer.Kind.REFILL, user_id, amount)


def adjust(user_id: int, amount: int, *, reason: str, by_id: int, key: str) -> None:
    """An admin's correction. `key` comes with the form, so a form sent twice counts once."""
    _from_bank(f"adjustment:{key}", Transfer.Kind.ADJUSTMENT, user_id, amount, reason, by_id)


def _from_bank(
    key: str,
    kind: Transfer.Kind,
    user_id: int,
    amount: int,
    note: str = "",
    by_id: int | None = None,
) -> None:
    legs = {BANK: -amount, player_wallet(user_id): amount}
    post([Order(key, kind, legs, note=note, made_by_id=by_id)])
