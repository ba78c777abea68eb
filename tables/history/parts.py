"""One player's part in a finished round, as a row of their history."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Self

from django.utils.translation import gettext as _

from tables.blackjack.cards import Card
from tables.blackjack.money import Amount
from tables.blackjack.moves import Act, Answer
from tables.blackjack.round import Hand
from tables.blackjack.steps import Settlement, Wager
from tables.live.public_round import ShownRound
from tables.live.recovery.damage import finished_replay
from tables.models import Round, RoundResult
from tables.wording.names import OUTCOMES, WAGERS


def why_no_replay(stored: Round) -> str:
    if stored.status == Round.Status.BROKEN:
        return _("A fault interrupted this round. Every stake not yet settled was returned.")
    return _("This round’s record is damaged, so it cannot be replayed.")


@dataclass(frozen=True, slots=True)
class Part:
    result: RoundResult
    hands: list[Hand] = field(default_factory=list)
    dealer: tuple[Card, ...] = ()
    settlements: list[Settlement] = field(default_factory=list)
    ran_out_of_time: bool = False
    # Why there are no cards to show.
    gap: str = ""

    @classmethod
    def of(cls, result: RoundResult) -> Self:
        if (played := finished_replay(result.round)) is None:
            return cls(result, gap=why_no_replay(result.round))
        shown = ShownRound.of(played)
        view = shown.view
        own = {spot for spot, owner in shown.owners.items() if owner == result.user_id}
        by_clock = (view.log[index] for index in shown.by_clock)
        return cls(
            result,
            hands=[hand for spot in view.spots if spot.number in own for hand in spot.hands],
            dealer=view.dealer,
            settlements=[m for m in view.log if isinstance(m, Settlement) and m.spot in own],
            ran_out_of_time=any(isinstance(m, Answer | Act) and m.spot in own for m in by_clock),
        )

    @property
    def named_hands(self) -> list[tuple[Hand, str]]:
        """Each hand with the name of its outcome."""
        return [(hand, str(OUTCOMES[hand.outcome])) for hand in self.hands if hand.outcome]

    @property
    def side_results(self) -> list[tuple[str, Amount]]:
        """Insurance and side bets, without which a winning hand could seem to have lost chips."""
        nets: Counter[str] = Counter()
        for step in self.settlements:
            nets[step.wager] += step.net
        return [(str(WAGERS[wager]), net) for wager, net in nets.items() if wager is not Wager.HAND]
