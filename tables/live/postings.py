"""The transfers that a round calls for. The table makes them, and the audit looks for them."""

import re
from collections.abc import Iterator

from tables.blackjack.money import Amount
from tables.blackjack.moves import OWNER, Act, Answer, Bet, Follow, PlayerMove, Withdraw
from tables.blackjack.side_bets.bets import SIDE_BETS
from tables.blackjack.steps import Settlement, Wager
from tables.wallets.ledger import Order, house_wallet, player_wallet, table_wallet
from tables.wallets.models import Transfer

from .played import Place, Played

Kind = Transfer.Kind


# A house may call a side bet "double" or "win", so a transfer's detail marks it.
HOUSE_BUILT = "side:"
_BACKER = re.compile(r":backer-(\d+)$")


def detail_of(wager: str) -> str:
    """The first word of the detail of each transfer for it."""
    return wager if wager in (*Wager, *SIDE_BETS) else HOUSE_BUILT + wager


def backer_in(key: str) -> int | None:
    """The id of the user, if the transfer is for a bet behind."""
    return int(found[1]) if (found := _BACKER.search(key)) else None


def _stakes(move: PlayerMove, action: str) -> list[tuple[str, str, Amount]]:
    """Each with its name in a key and its detail. `action` is the latest that an owner took."""
    match move:
        case Bet():
            staked = {Wager.HAND: move.amount, **move.side_bets}
            return [(wager, detail_of(wager), stake) for wager, stake in staked.items()]
        case Answer(amount=int(amount)):
            return [(Wager.INSURANCE, Wager.INSURANCE, amount)]
        case Act(amount=int(amount)) | Follow(amount=int(amount)):
            return [(action, action, amount)]
    return []


def wallets_of(played: Played) -> set[str]:
    """Every wallet that the rest of the round can touch, unless somebody else bets."""
    table_id = played.stored.table_id
    players = map(player_wallet, played.bettors.values())
    return {table_wallet(table_id), house_wallet(table_id), *players}


def orders_for(played: Played, since: int = 0) -> Iterator[Order]:
    """The transfers for the log from `since` on.

    A key counts inputs or names a stake, and never counts steps: a later release may add one.
    A backer's ends with their user id, so that the ledger alone says whose a lost stake was.
    """
    stored = played.stored
    table, house = table_wallet(stored.table_id), house_wallet(stored.table_id)
    input_numbers = {index: number for number, index in enumerate(played.inputs, 1)}
    bets: dict[Place, tuple[Bet, int]] = {}
    action = ""

    def order(key: str, kind: Transfer.Kind, detail: str, legs: dict[str, int]) -> Order:
        legs = {wallet: amount for wallet, amount in legs.items() if amount}
        return Order(f"round:{stored.pk}:{key}", kind, legs, stored.pk, detail, stored.table.name)

    for index, move in enumerate(played.round.log):
        if isinstance(move, Bet):
            bets[move.spot, move.bettor] = move, int(played.inputs[index].by)
        elif isinstance(move, Act):
            action = move.action
        if index < since or not isinstance(move, PlayerMove | Settlement):
            continue
        bet, user_id = bets[move.spot, move.bettor]
        player, whose = player_wallet(user_id), "" if move.bettor == OWNER else f":backer-{user_id}"
        if isinstance(move, Settlement):
            yield order(
                f"spot:{move.spot}:{move.wager}:{move.hand}{whose}",
                Kind.SETTLEMENT,
                f"{detail_of(move.wager)} {move.outcome}",
                {table: -move.stake, player: move.stake + move.net, house: -move.net},
            )
            continue
        taken_back = isinstance(move, Withdraw)
        for name, detail, stake in _stakes(bet if taken_back else move, action):
            to_table = -stake if taken_back else stake
            yield order(
                f"input:{input_numbers[index]}:{name}{whose}",
                Kind.WITHDRAWAL if taken_back else Kind.STAKE,
                detail,
                {player: -to_table, table: to_table},
            )
