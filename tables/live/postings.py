"""The transfers that a round calls for. The table makes them, and the audit looks for them."""

from collections.abc import Iterator

from tables.blackjack.money import Amount
from tables.blackjack.moves import Act, Answer, Bet, Withdraw
from tables.blackjack.steps import Settlement, Wager
from tables.wallets.ledger import Order, house_wallet, player_wallet, table_wallet
from tables.wallets.models import Transfer

from .played import Played

Kind = Transfer.Kind


def _stakes(move: object) -> dict[str, Amount]:
    match move:
        case Bet():
            return {Wager.HAND: move.amount, **{str(k): v for k, v in move.side_bets.items()}}
        case Answer(amount=int(amount)):
            return {Wager.INSURANCE: amount}
        case Act(amount=int(amount)):
            return {move.action: amount}
    return {}


def wallets_of(played: Played) -> set[str]:
    """Every wallet that the rest of the round can touch, unless somebody else bets."""
    table_id = played.stored.table_id
    players = map(player_wallet, played.owners.values())
    return {table_wallet(table_id), house_wallet(table_id), *players}


def orders_for(played: Played, since: int = 0) -> Iterator[Order]:
    """The transfers for the log from `since` on.

    A key counts inputs or names a stake, and never counts steps: a later release may add one.
    """
    stored = played.stored
    table, house = table_wallet(stored.table_id), house_wallet(stored.table_id)
    input_numbers = {index: number for number, index in enumerate(played.inputs, 1)}
    bets: dict[int, tuple[Bet, str]] = {}

    def order(key: str, kind: Transfer.Kind, detail: str, legs: dict[str, int]) -> Order:
        legs = {wallet: amount for wallet, amount in legs.items() if amount}
        return Order(f"round:{stored.pk}:{key}", kind, legs, stored.pk, detail, stored.table.name)

    for index, move in enumerate(played.round.log):
        if isinstance(move, Bet):
            bets[move.spot] = move, player_wallet(int(played.inputs[index].by))
        if index < since or not isinstance(move, Bet | Withdraw | Answer | Act | Settlement):
            continue
        bet, player = bets[move.spot]
        if isinstance(move, Settlement):
            yield order(
                f"spot:{move.spot}:{move.wager}:{move.hand}",
                Kind.SETTLEMENT,
                f"{move.wager} {move.outcome}",
                {table: -move.stake, player: move.stake + move.net, house: -move.net},
            )
            continue
        taken_back = isinstance(move, Withdraw)
        for name, stake in _stakes(bet if taken_back else move).items():
            to_table = -stake if taken_back else stake
            yield order(
                f"input:{input_numbers[index]}:{name}",
                Kind.WITHDRAWAL if taken_back else Kind.STAKE,
                name,
                {player: -to_table, table: to_table},
            )
