"""The only ways that chips enter or leave play: from the bank, and back to it."""

from collections.abc import Sequence
from typing import Any

from tables.lib.storage import writing

from .ledger import BANK, Order, open_wallet, player_wallet, post
from .models import Transfer, Wallet

OPENING_GRANT = 1_000_00


def open_wallet_for_new_user(instance: Any, created: bool, raw: bool, **kwargs: Any) -> None:
    # A raw save is a row being loaded from a dump, which brings its own wallet.
    if created and not raw:
        open_wallets([instance.pk])


def open_wallets(user_ids: Sequence[int]) -> None:
    """For new users, each with the opening grant."""
    with writing():
        open_wallet(BANK)
        Wallet.objects.bulk_create(
            Wallet(key=player_wallet(pk), kind=Wallet.Kind.PLAYER, user_id=pk) for pk in user_ids
        )
        grant = Transfer.Kind.GRANT
        post([Order(f"grant:{pk}", grant, _legs(pk, OPENING_GRANT)) for pk in user_ids])


def refill(user_id: int, amount: int, key: str) -> None:
    post([Order(f"refill:{user_id}:{key}", Transfer.Kind.REFILL, _legs(user_id, amount))])


def adjust(user_id: int, amount: int, *, reason: str, by_id: int, key: str) -> None:
    """An admin's correction. `key` comes with the form, so a form sent twice counts once."""
    kind, legs = Transfer.Kind.ADJUSTMENT, _legs(user_id, amount)
    post([Order(f"adjustment:{key}", kind, legs, note=reason, made_by_id=by_id)])


def _legs(user_id: int, amount: int) -> dict[str, int]:
    return {BANK: -amount, player_wallet(user_id): amount}
