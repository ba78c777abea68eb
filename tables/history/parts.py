"""One player's part in a finished round, as a row of their history."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from tables.blackjack.cards import Card
from tables.blackjack.money import Amount
from tables.blackjack.moves import Act, Answer
from tables.blackjack.round import Hand
from tables.blackjack.steps import Settlement, Wager
from tables.live.played import Played
from tables.live.snapshot import ShownRound
from tables.models import RoundResult, Table
from tables.wording.names import OUTCOMES, WAGERS


@dataclass(frozen=True, slots=True)
class Part:
    number: int
    ended_at: datetime
    table: Table
    hands: list[Hand]
    dealer: tuple[Card, ...]
    settlements: list[Settlement]
    ran_out_of_time: bool
    staked: Amount
    net: Amount
    balance: Amount

    @classmethod
    def of(cls, result: RoundResult) -> Self:
        stored = result.round
        assert stored.ended_at is not None
        shown = ShownRound.of(Played.replay(stored))
        view = shown.view
        own = {spot for spot, owner in shown.owners.items() if owner == result.user_id}
        by_clock = (view.log[index] for index in shown.by_clock)
        return cls(
            number=stored.pk,
            ended_at=stored.ended_at,
            table=stored.table,
            hands=[hand for spot in view.spots if spot.number in own for hand in spot.hands],
            dealer=view.dealer,
            settlements=[m for m in view.log if isinstance(m, Settlement) and m.spot in own],
            ran_out_of_time=any(isinstance(m, Answer | Act) and m.spot in own for m in by_clock),
            staked=result.staked,
            net=result.net,
            balance=result.balance,
        )

    @property
    def named_hands(self) -> list[tuple[Hand, str]]:
        """Each hand with the name of its outcome."""
        return [(hand, str(OUTCOMES[hand.outcome])) for hand in self.hands if hand.outcome]

    @property
    def side_results(self) -> list[tuple[str, Amount]]:
        """Insurance and side bets, without which a winning hand could seem to have lost chips."""
        nets: Counter[Wager] = Counter()
        for step in self.settlements:
            nets[step.wager] += step.net
        return [(str(WAGERS[wager]), net) for wager, net in nets.items() if wager is not Wager.HAND]
