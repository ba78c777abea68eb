"""One player's part in a finished round, as a row of their history."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Self

from django.utils.translation import gettext as _

from tables.blackjack.cards import Card
from tables.blackjack.money import Amount
from tables.blackjack.moves import OWNER, PlayerMove
from tables.blackjack.round import Hand, HandStake
from tables.blackjack.rules import Rules
from tables.blackjack.steps import Settlement, Wager
from tables.live.public_round import ShownRound
from tables.live.recovery.damage import finished_replay
from tables.models import Round, RoundResult
from tables.wording.names import OUTCOMES, wager_name
from tables.wording.sentences import labelled
from tables.wording.story import reason_for


def why_no_replay(stored: Round) -> str:
    if stored.status == Round.Status.BROKEN:
        return _("A fault interrupted this round. Every stake not yet settled was returned.")
    return _("This round’s record is damaged, so it cannot be replayed.")


def _marked(words: str, bettor: int) -> str:
    return words if bettor == OWNER else labelled(_("Bet behind"), words)


@dataclass(frozen=True, slots=True)
class Part:
    result: RoundResult
    # Those that they had a stake on, with that stake.
    hands: list[tuple[Hand, HandStake]] = field(default_factory=list)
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
        own = shown.places_of(result.user_id)

        def is_theirs(move: PlayerMove | Settlement) -> bool:
            return (move.spot, move.bettor) in own

        by_clock = (view.log[index] for index in shown.by_clock)
        return cls(
            result,
            hands=[
                (hand, stake)
                for spot in view.spots
                for hand in spot.hands
                for stake in hand.stakes
                if (spot.number, stake.bettor) in own
            ],
            dealer=view.dealer,
            settlements=[m for m in view.log if isinstance(m, Settlement) and is_theirs(m)],
            ran_out_of_time=any(isinstance(m, PlayerMove) and is_theirs(m) for m in by_clock),
        )

    @property
    def _rules(self) -> Rules:
        return self.result.round.rules.house.rules

    @property
    def named_hands(self) -> list[tuple[Hand, str]]:
        """Each hand with the name of its outcome."""
        return [
            (hand, _marked(str(OUTCOMES[stake.outcome]), stake.bettor))
            for hand, stake in self.hands
            if stake.outcome
        ]

    @property
    def reasons(self) -> list[str]:
        """For the hands first, then for insurance and side bets."""
        steps = sorted(self.settlements, key=lambda s: (s.wager is not Wager.HAND, s.spot, s.hand))
        return [_marked(reason_for(step, self._rules), step.bettor) for step in steps]

    @property
    def side_results(self) -> list[tuple[str, Amount]]:
        """Insurance and side bets, without which a winning hand could seem to have lost chips."""
        nets: Counter[str] = Counter()
        for step in self.settlements:
            if step.wager is not Wager.HAND:
                nets[step.wager] += step.net
        return [(str(wager_name(self._rules, wager)), net) for wager, net in nets.items()]
