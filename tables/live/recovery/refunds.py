"""What a round owes its players, read from the ledger alone, since it may not replay."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

from tables.blackjack.house.working import Result
from tables.blackjack.money import Amount
from tables.wallets.ledger import house_wallet, player_wallet, table_wallet
from tables.wallets.models import Entry

from ..postings import backer_in

Legs = Mapping[str, Amount]
# The legs of each transfer, by its key.
Transfers = Mapping[str, Legs]

_SETTLED_SPOT = re.compile(r"round:\d+:spot:(\d+):")
_STAKE = re.compile(r"round:\d+:input:")
_PLAYER = re.compile(r"player:(\d+)")


def transfers_of(numbers: Iterable[int]) -> defaultdict[int | None, dict[str, dict[str, Amount]]]:
    """By round."""
    paid: defaultdict[int | None, dict[str, dict[str, Amount]]] = defaultdict(dict)
    entries = Entry.objects.filter(transfer__round_number__in=numbers)
    for number, key, wallet, amount in entries.values_list(
        "transfer__round_number", "transfer__key", "wallet__key", "amount"
    ):
        legs = paid[number].setdefault(key, {})
        legs[wallet] = legs.get(wallet, 0) + amount
    return paid


@dataclass(frozen=True)
class Account:
    """The transfers that were made as a round was played, and whose each spot is known to be.

    An owner's lost stake goes from the table to the house, so its transfer names a spot and no
    player. If nothing says whose that spot was, they have the stake back at the house's expense.
    """

    number: int
    table_id: int
    played: Transfers
    owners: Mapping[int, int]

    @classmethod
    def of(cls, number: int, table_id: int, paid: Transfers, owners: Mapping[int, int]) -> Self:
        """`owners` counts only where the ledger itself does not say."""
        played = {k: legs for k, legs in paid.items() if _STAKE.match(k) or _spot_in(k)}
        account = cls(number, table_id, played, {})
        bettors = account.staked.keys()
        known = {spot: user for spot, user in owners.items() if user in bettors}
        for key, legs in played.items():
            if (spot := _spot_in(key)) and not backer_in(key):
                sole = next(iter(bettors)) if len(bettors) == 1 else None
                if user := _player_in(legs) or sole:
                    known[spot] = user
        return cls(number, table_id, played, known)

    @property
    def staked(self) -> dict[int, Amount]:
        """By player, less what they took back."""
        staked: Counter[int] = Counter()
        for key, legs in self.played.items():
            if _STAKE.match(key) and (user := _player_in(legs)):
                staked[user] -= legs[player_wallet(user)]
        return dict(+staked)

    @property
    def unsettled(self) -> dict[int, Amount]:
        left = Counter(self.staked)
        for key, legs in self.played.items():
            if (spot := _spot_in(key)) and (user := backer_in(key) or self.owners.get(spot)):
                left[user] += legs.get(table_wallet(self.table_id), 0)
        return dict(+left)

    @property
    def on_the_table(self) -> Amount:
        return sum(legs.get(table_wallet(self.table_id), 0) for legs in self.played.values())

    def refunds(self, held: Amount) -> dict[str, Legs]:
        """The transfers that end the round and empty a table's wallet that holds `held`."""
        table, house = table_wallet(self.table_id), house_wallet(self.table_id)
        unsettled = self.unsettled
        due: dict[str, Legs] = {}
        if short := sum(unsettled.values()) - held:
            due[f"round:{self.number}:difference"] = {house: -short, table: short}
        for user, stake in sorted(unsettled.items()):
            due[f"round:{self.number}:returned:{user}"] = {
                table: -stake,
                player_wallet(user): stake,
            }
        return due

    @property
    def results(self) -> dict[int, Result]:
        """Once the unsettled stakes are back."""
        unsettled, results = self.unsettled, {}
        for user, staked in self.staked.items():
            moved = sum(legs.get(player_wallet(user), 0) for legs in self.played.values())
            results[user] = Result(staked, moved + unsettled.get(user, 0))
        return results


def _spot_in(key: str) -> int:
    """Of a settlement. No spot is numbered 0."""
    return int(found[1]) if (found := _SETTLED_SPOT.match(key)) else 0


def _player_in(legs: Legs) -> int | None:
    return next((int(found[1]) for wallet in legs if (found := _PLAYER.fullmatch(wallet))), None)
